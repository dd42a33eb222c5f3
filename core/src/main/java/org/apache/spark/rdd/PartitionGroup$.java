package org.apache.spark.rdd;

import scala.Option;

/** The default argument of {@link PartitionGroup}'s constructor. */
public final class PartitionGroup$ {
  public static final PartitionGroup$ MODULE$ = new PartitionGroup$();

  private PartitionGroup$() {}

  public Option<String> $lessinit$greater$default$1() {
    return Option.empty();
  }
}
