package dev.firesteel.core.plan.scalaapi;

import dev.firesteel.core.plan.operations.Joins;
import scala.Option;

/**
 * The side of an outer join that may be missing, as an {@code Option}. A null is {@code
 * Some(null)}.
 */
public record OptionalSide<V>() implements Joins.Side<V, Option<V>> {
  @Override
  public Option<V> present(V value) {
    return new scala.Some<>(value);
  }

  @Override
  public Option<V> missing() {
    return Option.empty();
  }
}
