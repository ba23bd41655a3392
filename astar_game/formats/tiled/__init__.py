"""Maps of the Tiled editor. XML is turned into the shape of Tiled's JSON, so that one reader serves both."""
