package org.apache.spark;

import scala.Function1;
import scala.Function2;

/** The companion of {@link Aggregator}. */
public final class Aggregator$ {
  public static final Aggregator$ MODULE$ = new Aggregator$();

  private Aggregator$() {}

  public <K, V, C> Aggregator<K, V, C> apply(
      Function1<V, C> createCombiner,
      Function2<C, V, C> mergeValue,
      Function2<C, C, C> mergeCombiners) {
    return new Aggregator<>(createCombiner, mergeValue, mergeCombiners);
  }
}
