"""Objects in three dimensions. They are drawn when their scene is seen through a `Camera3D`."""
