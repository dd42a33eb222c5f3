package dev.firesteel.core.data.tables;

import org.jspecify.annotations.Nullable;

/** An iterator whose coming records may exist already, so that a look at them computes nothing. */
public interface Foreseeable {
  /** Fills the array with as many of the next records as are at hand, and returns their number. */
  int peek(@Nullable Object[] coming);
}
