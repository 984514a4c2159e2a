"""Tower: 3D bodies, a sensor, impact sounds, and a touch turned into a ray."""
