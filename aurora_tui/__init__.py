"""Aurora: gets random Android input past log-ins, forms and adverts."""
