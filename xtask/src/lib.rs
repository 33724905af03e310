//! Build, test and benchmark tasks of Temblor.
