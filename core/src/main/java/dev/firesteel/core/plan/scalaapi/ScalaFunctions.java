package dev.firesteel.core.plan.scalaapi;

import dev.firesteel.core.data.serializer.PureFunctions;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.api.java.function.VoidFunction;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Function3;
import scala.Function4;
import scala.Option;
import scala.PartialFunction;
import scala.collection.IterableOnce;
import scala.runtime.BoxedUnit;

/** Scala's functions as Java's. Each is a named record, which travels with a fast codec. */
public final class ScalaFunctions {
  private ScalaFunctions() {}

  public static <T, U> Function<T, U> unary(Function1<T, U> function) {
    return new Unary<>(function);
  }

  /** Scala's signatures call a boolean result an object. */
  @SuppressWarnings("unchecked")
  public static <T> Function<T, Boolean> predicate(Function1<T, Object> function) {
    return new Unary<>((Function1<T, Boolean>) (Function1<T, ?>) function);
  }

  public static <A, B, R> Function2<A, B, R> binary(scala.Function2<A, B, R> function) {
    return new Binary<>(function);
  }

  public static <T, U> FlatMapFunction<T, U> expanding(Function1<T, IterableOnce<U>> function) {
    return new Expanding<>(function);
  }

  /** Gives the function's result where it is defined, and else nothing. */
  public static <T, U> FlatMapFunction<T, U> whereDefined(PartialFunction<T, U> function) {
    return new WhereDefined<>(function.lift());
  }

  public static <T, U> FlatMapFunction<Iterator<T>, U> overPartition(
      Function1<scala.collection.Iterator<T>, scala.collection.Iterator<U>> function) {
    return new OverPartition<>(function);
  }

  /** For a function that is also told something about the partition, such as its index. */
  public static <A, T, U> Function2<A, Iterator<T>, Iterator<U>> overPartitionWith(
      scala.Function2<? super A, scala.collection.Iterator<T>, scala.collection.Iterator<U>>
          function) {
    return new OverPartitionWith<A, T, U>(function);
  }

  /** For a Scala function of two, three or four iterators. */
  public static <U> FlatMapFunction<List<Iterator<Object>>, U> overZippedPartitions(
      Object function) {
    return new OverZippedPartitions<>(function);
  }

  public static <T> VoidFunction<T> effect(Function1<T, ?> function) {
    return new Effect<>(function);
  }

  public static <T> VoidFunction<Iterator<T>> partitionEffect(
      Function1<scala.collection.Iterator<T>, ?> function) {
    return new PartitionEffect<>(function);
  }

  public static <T, U> Function<Iterator<T>, U> partitionResult(
      Function1<scala.collection.Iterator<T>, U> function) {
    return records -> function.apply(ScalaCollections.toScala(records));
  }

  public static <T, U> Function<Iterator<T>, U> partitionResult(
      scala.Function2<TaskContext, scala.collection.Iterator<T>, U> function) {
    return records -> function.apply(TaskContext.get(), ScalaCollections.toScala(records));
  }

  /** Gives the lines that the program's functions print for a partition. Either may be null. */
  public static <T> FlatMapFunction<Iterator<T>, Object> printed(
      @Nullable Function1<Function1<String, BoxedUnit>, BoxedUnit> printHeader,
      scala.@Nullable Function2<T, Function1<String, BoxedUnit>, BoxedUnit> printRecord) {
    return records -> {
      scala.collection.Iterator<Object> header =
          linesOf(
              print -> {
                if (printHeader != null) {
                  printHeader.apply(print);
                }
              });
      scala.collection.Iterator<T> input = ScalaCollections.toScala(records);
      scala.collection.Iterator<Object> body =
          printRecord == null
              ? input.map(record -> record)
              : input.flatMap(record -> linesOf(print -> printRecord.apply(record, print)));
      return ScalaCollections.toJava(header.<Object>concat(() -> body));
    };
  }

  private static scala.collection.Iterator<Object> linesOf(
      Consumer<Function1<String, BoxedUnit>> printer) {
    List<Object> lines = new ArrayList<>();
    printer.accept(
        line -> {
          lines.add(line);
          return BoxedUnit.UNIT;
        });
    return ScalaCollections.toScala(lines.iterator());
  }

  private record Unary<T, U>(Function1<T, U> function)
      implements Function<T, U>, PureFunctions.Adapter {
    @Override
    public U call(T record) {
      return function.apply(record);
    }
  }

  private record Binary<A, B, R>(scala.Function2<A, B, R> function)
      implements Function2<A, B, R>, PureFunctions.Adapter {
    @Override
    public R call(A first, B second) {
      return function.apply(first, second);
    }
  }

  private record Expanding<T, U>(Function1<T, IterableOnce<U>> function)
      implements FlatMapFunction<T, U> {
    @Override
    public Iterator<U> call(T record) {
      return ScalaCollections.toJava(function.apply(record).iterator());
    }
  }

  private record WhereDefined<T, U>(Function1<T, Option<U>> lifted)
      implements FlatMapFunction<T, U> {
    @Override
    public Iterator<U> call(T record) {
      return ScalaCollections.toJava(lifted.apply(record).iterator());
    }
  }

  private record OverPartition<T, U>(
      Function1<scala.collection.Iterator<T>, scala.collection.Iterator<U>> function)
      implements FlatMapFunction<Iterator<T>, U> {
    @Override
    public Iterator<U> call(Iterator<T> records) {
      return ScalaCollections.toJava(function.apply(ScalaCollections.toScala(records)));
    }
  }

  private record OverPartitionWith<A, T, U>(
      scala.Function2<? super A, scala.collection.Iterator<T>, scala.collection.Iterator<U>>
          function)
      implements Function2<A, Iterator<T>, Iterator<U>> {
    @Override
    public Iterator<U> call(A about, Iterator<T> records) {
      return ScalaCollections.toJava(function.apply(about, ScalaCollections.toScala(records)));
    }
  }

  private record OverZippedPartitions<U>(Object function)
      implements FlatMapFunction<List<Iterator<Object>>, U> {
    @Override
    @SuppressWarnings("unchecked") // The function takes an iterator for each input.
    public Iterator<U> call(List<Iterator<Object>> inputs) {
      Object[] in = new Object[inputs.size()];
      for (int i = 0; i < in.length; i++) {
        in[i] = ScalaCollections.toScala(inputs.get(i));
      }
      Object result =
          switch (in.length) {
            case 2 -> ((scala.Function2<Object, Object, ?>) function).apply(in[0], in[1]);
            case 3 -> ((Function3<Object, Object, Object, ?>) function).apply(in[0], in[1], in[2]);
            default ->
                ((Function4<Object, Object, Object, Object, ?>) function)
                    .apply(in[0], in[1], in[2], in[3]);
          };
      return ScalaCollections.toJava((scala.collection.Iterator<U>) result);
    }
  }

  private record Effect<T>(Function1<T, ?> function) implements VoidFunction<T> {
    @Override
    public void call(T record) {
      function.apply(record);
    }
  }

  private record PartitionEffect<T>(Function1<scala.collection.Iterator<T>, ?> function)
      implements VoidFunction<Iterator<T>> {
    @Override
    public void call(Iterator<T> records) {
      function.apply(ScalaCollections.toScala(records));
    }
  }
}
