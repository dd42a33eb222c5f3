package dev.firesteel.core.plan.scalaapi;

import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Lineage;
import dev.firesteel.core.plan.lineage.Part;
import dev.firesteel.core.plan.operations.Ranges;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import scala.Tuple2;
import scala.collection.immutable.NumericRange;
import scala.collection.immutable.Range;
import scala.collection.immutable.Seq;

/** Datasets of a Scala program's sequences. */
public final class Sequences {
  private Sequences() {}

  /** Of a range of whole numbers, only the ends travel. */
  @SuppressWarnings("unchecked") // A range holds numbers of the class that is tested for.
  public static <T> Dataset<T> parallelize(Lineage lineage, Seq<T> items, int slices) {
    Object sequence = items;
    if (sequence instanceof Range range) {
      return (Dataset<T>)
          Ranges.ofInts(lineage, range.start(), range.step(), range.length(), slices);
    }
    if (sequence instanceof NumericRange<?> range
        && range.start() instanceof Long start
        && range.step() instanceof Long step) {
      return (Dataset<T>)
          Ranges.ofLongs(lineage, start, step, BigInteger.valueOf(range.length()), slices);
    }
    return lineage.parallelize(ScalaCollections.list(items), slices);
  }

  /** A partition for each item, which prefers the hosts beside it. */
  public static <T> Dataset<T> placed(Lineage lineage, Seq<Tuple2<T, Seq<String>>> items) {
    List<Part> parts = new ArrayList<>();
    for (Tuple2<T, Seq<String>> item : ScalaCollections.list(items)) {
      parts.add(
          new Part(
              List.of(), Collections.singletonList(item._1()), ScalaCollections.list(item._2())));
    }
    if (parts.isEmpty()) {
      parts.add(Part.carrying(List.of()));
    }
    return lineage.derive(
        List.of(), none -> parts, null, computation -> computation.<T>data().iterator());
  }
}
