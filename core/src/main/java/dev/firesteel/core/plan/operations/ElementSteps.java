package dev.firesteel.core.plan.operations;

import dev.firesteel.core.plan.lineage.Dataset;
import java.util.Iterator;
import java.util.Objects;
import org.apache.spark.api.java.function.DoubleFlatMapFunction;
import org.apache.spark.api.java.function.DoubleFunction;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.PairFlatMapFunction;
import org.apache.spark.api.java.function.PairFunction;
import scala.Tuple2;

/** Transformations that look at one record at a time. */
public final class ElementSteps {
  private ElementSteps() {}

  public static <T, U> Dataset<U> map(Dataset<T> input, Function<T, U> function) {
    return input.map(input.lineage().checked(function), false);
  }

  public static <T, K, V> Dataset<Tuple2<K, V>> mapToPair(
      Dataset<T> input, PairFunction<T, K, V> function) {
    return input.map(new ToPair<>(input.lineage().checked(function)), false);
  }

  public static <T> Dataset<Double> mapToDouble(Dataset<T> input, DoubleFunction<T> function) {
    return input.map(new ToDouble<>(input.lineage().checked(function)), false);
  }

  public static <T> Dataset<T> filter(Dataset<T> input, Function<T, Boolean> predicate) {
    return input.filter(input.lineage().checked(predicate));
  }

  public static <T, U> Dataset<U> flatMap(Dataset<T> input, FlatMapFunction<T, U> function) {
    return input.flatMap(input.lineage().checked(function), false);
  }

  public static <T, K> Dataset<Tuple2<K, T>> keyBy(Dataset<T> input, Function<T, K> key) {
    return input.map(new KeyBy<>(input.lineage().checked(key)), false);
  }

  public static <K, V> Dataset<K> keys(Dataset<Tuple2<K, V>> pairs) {
    return pairs.map(new KeyOf<>(), false);
  }

  public static <K, V> Dataset<V> values(Dataset<Tuple2<K, V>> pairs) {
    return pairs.map(new ValueOf<>(), false);
  }

  public static <K, V, U> Dataset<Tuple2<K, U>> mapValues(
      Dataset<Tuple2<K, V>> pairs, Function<V, U> function) {
    return pairs.map(new MapValue<>(pairs.lineage().checked(function)), true);
  }

  public static <K, V, U> Dataset<Tuple2<K, U>> flatMapValues(
      Dataset<Tuple2<K, V>> pairs, FlatMapFunction<V, U> function) {
    return pairs.flatMap(new FlatMapValue<>(pairs.lineage().checked(function)), true);
  }

  /** The same function, as the general kind. */
  public static <T, K, V> FlatMapFunction<T, Tuple2<K, V>> ofPairs(
      PairFlatMapFunction<T, K, V> function) {
    return new ToPairs<>(Objects.requireNonNull(function));
  }

  /** The same function, as the general kind. */
  public static <T> FlatMapFunction<T, Double> ofDoubles(DoubleFlatMapFunction<T> function) {
    return new ToDoubles<>(Objects.requireNonNull(function));
  }

  /** Makes each record a key, for operations that compare whole records. */
  static <T> Dataset<Tuple2<T, Boolean>> asKeys(Dataset<T> input) {
    return input.map(new AsKey<>(), false);
  }

  private record ToPair<T, K, V>(PairFunction<T, K, V> function)
      implements Function<T, Tuple2<K, V>> {
    @Override
    public Tuple2<K, V> call(T record) throws Exception {
      return function.call(record);
    }
  }

  private record ToDouble<T>(DoubleFunction<T> function) implements Function<T, Double> {
    @Override
    public Double call(T record) throws Exception {
      return function.call(record);
    }
  }

  private record ToPairs<T, K, V>(PairFlatMapFunction<T, K, V> function)
      implements FlatMapFunction<T, Tuple2<K, V>> {
    @Override
    public Iterator<Tuple2<K, V>> call(T record) throws Exception {
      return function.call(record);
    }
  }

  private record ToDoubles<T>(DoubleFlatMapFunction<T> function)
      implements FlatMapFunction<T, Double> {
    @Override
    public Iterator<Double> call(T record) throws Exception {
      return function.call(record);
    }
  }

  private record KeyBy<T, K>(Function<T, K> key) implements Function<T, Tuple2<K, T>> {
    @Override
    public Tuple2<K, T> call(T record) throws Exception {
      return new Tuple2<>(key.call(record), record);
    }
  }

  private record AsKey<T>() implements Function<T, Tuple2<T, Boolean>> {
    @Override
    public Tuple2<T, Boolean> call(T record) {
      return new Tuple2<>(record, true);
    }
  }

  record KeyOf<K, V>() implements Function<Tuple2<K, V>, K> {
    @Override
    public K call(Tuple2<K, V> pair) {
      return pair._1();
    }
  }

  private record ValueOf<K, V>() implements Function<Tuple2<K, V>, V> {
    @Override
    public V call(Tuple2<K, V> pair) {
      return pair._2();
    }
  }

  private record MapValue<K, V, U>(Function<V, U> function)
      implements Function<Tuple2<K, V>, Tuple2<K, U>> {
    @Override
    public Tuple2<K, U> call(Tuple2<K, V> pair) throws Exception {
      return new Tuple2<>(pair._1(), function.call(pair._2()));
    }
  }

  private record FlatMapValue<K, V, U>(FlatMapFunction<V, U> function)
      implements FlatMapFunction<Tuple2<K, V>, Tuple2<K, U>> {
    @Override
    public Iterator<Tuple2<K, U>> call(Tuple2<K, V> pair) throws Exception {
      Iterator<U> values =
          Objects.requireNonNull(
              function.call(pair._2()),
              "A flatMapValues function returned null: return an empty iterator for no values");
      return Iterators.withKey(pair._1(), values);
    }
  }
}
