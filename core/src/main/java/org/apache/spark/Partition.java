package org.apache.spark;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** One of the slices of an RDD. A task computes one partition. */
public interface Partition extends Serializable {
  /** Returns this partition's position in its RDD, from 0. */
  int index();

  // A Scala class that extends this calls these, as the code of the trait.

  static void $init$(Partition self) {}

  static int hashCode$(Partition self) {
    return self.index();
  }

  static boolean equals$(Partition self, @Nullable Object other) {
    return self == other;
  }
}
