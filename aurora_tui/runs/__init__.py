"""One run on one phone: the loop, and the services that it gives to the work done in it."""
