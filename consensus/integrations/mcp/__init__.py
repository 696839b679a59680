"""The MCP server, which offers `review` and `audit` as tools."""
