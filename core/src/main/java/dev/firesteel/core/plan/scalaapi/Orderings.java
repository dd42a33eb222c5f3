package dev.firesteel.core.plan.scalaapi;

import java.util.Comparator;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import scala.math.Ordering;

/** Scala's orderings as the comparators that operations take. */
public final class Orderings {
  private static final Set<String> NATURAL =
      Set.of(
          "scala.math.Ordering$Int$",
          "scala.math.Ordering$Long$",
          "scala.math.Ordering$String$",
          "scala.math.Ordering$Short$",
          "scala.math.Ordering$Byte$",
          "scala.math.Ordering$Char$",
          "scala.math.Ordering$DeprecatedDoubleOrdering$",
          "scala.math.Ordering$Double$TotalOrdering$");

  private Orderings() {}

  /** Null for an ordering that is the keys' natural order, which has sorts that do not compare. */
  public static <T> @Nullable Comparator<T> ofKeys(Ordering<T> ordering) {
    return NATURAL.contains(ordering.getClass().getName()) ? null : ordering;
  }

  /** An ordering has a {@code max} of its own, which may differ from {@code compare} over NaN. */
  public static <T> org.apache.spark.api.java.function.Function2<T, T, T> greater(
      Ordering<T> ordering) {
    return (left, right) -> ordering.max(left, right);
  }

  public static <T> org.apache.spark.api.java.function.Function2<T, T, T> lesser(
      Ordering<T> ordering) {
    return (left, right) -> ordering.min(left, right);
  }
}
