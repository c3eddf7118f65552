"""Follow the app's data: find what it keeps, and take one of each through its life.

`driver.LifeCycle` is the way in. Every move is made as a step of the property language, so a story that
worked is a property already. `selectors` needs no phone, and serves whoever writes properties.
"""
