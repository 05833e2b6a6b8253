"""Downloads from OpenML, UCI and the web, and the cache that spares a second one."""
