package org.apache.spark;

/** The default arguments of {@link RangePartitioner}'s constructor. */
public final class RangePartitioner$ {
  public static final RangePartitioner$ MODULE$ = new RangePartitioner$();

  private RangePartitioner$() {}

  public boolean $lessinit$greater$default$3() {
    return true;
  }

  public int $lessinit$greater$default$4() {
    return 20;
  }
}
