pytest_plugins = ["pytester", "tickwire.testing.plugin"]
