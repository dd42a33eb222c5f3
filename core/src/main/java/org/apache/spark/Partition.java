package org.apache.spark;

import java.io.Serializable;

/** One of the slices of an RDD. A task computes one partition. */
public interface Partition extends Serializable {
  /** Returns this partition's position in its RDD, from 0. */
  int index();
}
