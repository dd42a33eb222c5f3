package dev.firesteel.core.plan.scalaapi;

import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.operations.ElementSteps;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.api.java.function.Function;
import scala.Tuple2;
import scala.collection.Iterator;

/**
 * A key's values as a Scala {@code Seq}, which is what programs print, compare and match groups as.
 * It copies nothing, so the group may exceed memory.
 */
@SuppressWarnings({
  "rawtypes",
  "unchecked"
}) // javac cannot follow the generic signatures of Scala's collections.
public final class GroupSeq<V> extends scala.collection.immutable.AbstractSeq
    implements Serializable {
  private static final long serialVersionUID = 1L;
  private final Iterable<V> values;

  private GroupSeq(Iterable<V> values) {
    this.values = values;
  }

  public static <V> scala.collection.Iterable<V> of(Iterable<V> values) {
    return new GroupSeq<>(values);
  }

  /** Gives each key's group as a {@code Seq}. */
  public static <K, V> Dataset<Tuple2<K, scala.collection.Iterable<V>>> wrapEach(
      Dataset<Tuple2<K, Iterable<V>>> groups) {
    return ElementSteps.mapValues(groups, new Wrap<>());
  }

  @Override
  public Iterator<V> iterator() {
    return ScalaCollections.toScala(values.iterator());
  }

  @Override
  public scala.collection.SeqFactory iterableFactory() {
    return scala.collection.immutable.Seq$.MODULE$;
  }

  @Override
  public int knownSize() {
    return values instanceof java.util.Collection<V> known ? known.size() : -1;
  }

  @Override
  public int length() {
    return knownSize() >= 0 ? knownSize() : iterator().size();
  }

  @Override
  public boolean isEmpty() {
    return !values.iterator().hasNext();
  }

  @Override
  public V apply(int index) {
    if (values instanceof List<V> list) {
      return list.get(index);
    }
    Iterator<V> rest = iterator().drop(index);
    if (index < 0 || !rest.hasNext()) {
      throw new IndexOutOfBoundsException(index);
    }
    return rest.next();
  }

  @Override
  public boolean isDefinedAt(Object index) {
    return isDefinedAt(((Integer) index).intValue());
  }

  @Override
  public V apply(Object index) {
    return apply(((Integer) index).intValue());
  }

  private record Wrap<V>() implements Function<Iterable<V>, scala.collection.Iterable<V>> {
    @Override
    public scala.collection.Iterable<V> call(Iterable<V> values) {
      return of(values);
    }
  }
}
