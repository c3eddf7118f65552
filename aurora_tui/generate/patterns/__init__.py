"""The local reasoner, which proposes properties from general patterns and needs no language model.

To add a pattern, define one `Pattern` in `item_patterns`, `count_patterns` or `page_patterns`.
"""
