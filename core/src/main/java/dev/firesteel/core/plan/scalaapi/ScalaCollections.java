package dev.firesteel.core.plan.scalaapi;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import scala.Tuple2;
import scala.collection.Iterator;
import scala.collection.Map;
import scala.collection.immutable.ArraySeq;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Scala's collections as Java's, and back. */
public final class ScalaCollections {
  private ScalaCollections() {}

  public static <T> Iterator<T> toScala(java.util.Iterator<T> records) {
    return CollectionConverters.asScala(records);
  }

  public static <T> java.util.Iterator<T> toJava(Iterator<T> records) {
    return CollectionConverters.asJava(records);
  }

  public static <T> List<T> list(Seq<T> items) {
    List<T> list = new ArrayList<>(Math.max(0, items.knownSize()));
    for (Iterator<T> each = items.iterator(); each.hasNext(); ) {
      list.add(each.next());
    }
    return list;
  }

  public static <T> List<T> list(scala.collection.immutable.Set<T> items) {
    return list(items.toSeq());
  }

  /** Scala's signatures call the elements of a {@code Seq[Int]} objects. */
  public static int[] ints(Seq<Object> numbers) {
    return (int[]) numbers.toArray(ClassTags.of(int.class));
  }

  @SuppressWarnings("unchecked") // The array never leaves the sequence.
  public static <T> Seq<T> seq(Collection<? extends T> items) {
    return (Seq<T>) ArraySeq.unsafeWrapArray(items.toArray());
  }

  public static <T> scala.collection.immutable.List<T> linkedList(List<T> items) {
    return CollectionConverters.asScala(items).toList();
  }

  public static <T> scala.collection.immutable.Set<T> set(Collection<T> items) {
    return CollectionConverters.asScala(items).toSet();
  }

  public static <K, V> java.util.Map<K, V> toJava(Map<K, V> map) {
    return CollectionConverters.asJava(map);
  }

  public static <K, V> java.util.Map<K, V> toJava(scala.collection.immutable.Map<K, V> map) {
    return CollectionConverters.asJava(map);
  }

  public static <K, V> scala.collection.immutable.Map<K, V> immutableMap(
      java.util.Map<K, ? extends V> map) {
    List<Tuple2<K, V>> pairs = new ArrayList<>();
    map.forEach((key, value) -> pairs.add(new Tuple2<>(key, value)));
    return scala.collection.immutable.Map.from(seq(pairs));
  }

  /** An immutable map, under the type that the API declares. */
  public static <K, V> Map<K, V> map(java.util.Map<K, ? extends V> map) {
    return immutableMap(map);
  }

  /** Of pairs whose keys are equal by Scala's {@code ==}, the last wins. */
  public static <K, V> Map<K, V> hashMap(List<Tuple2<K, V>> pairs) {
    scala.collection.mutable.HashMap<K, V> map = new scala.collection.mutable.HashMap<>();
    map.sizeHint(pairs.size());
    for (Tuple2<K, V> pair : pairs) {
      map.update(pair._1(), pair._2());
    }
    return map;
  }
}
