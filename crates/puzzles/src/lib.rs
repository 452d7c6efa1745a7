//! Nonogram, slitherlink, kakuro, star battle and hitori as Whittle models.
