package dev.firesteel.core.plan.operations;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.ToLongFunction;
import scala.Tuple2;

/** Lazy views of iterators. They accept null records. */
final class Iterators {
  private Iterators() {}

  static <T> Iterator<T> of(T record) {
    return Collections.singletonList(record).iterator();
  }

  static <T> List<T> toList(Iterator<T> records) {
    List<T> list = new ArrayList<>();
    while (records.hasNext()) {
      list.add(records.next());
    }
    return list;
  }

  static long count(Iterator<?> records) {
    long count = 0;
    while (records.hasNext()) {
      records.next();
      count++;
    }
    return count;
  }

  /** Pairs one key with each of the values. */
  static <K, V> Iterator<Tuple2<K, V>> withKey(K key, Iterator<V> values) {
    return new Mapping<>(values) {
      @Override
      Tuple2<K, V> convert(V value) {
        return new Tuple2<>(key, value);
      }
    };
  }

  static <T, U> Iterator<U> map(Iterator<T> records, java.util.function.Function<T, U> function) {
    return new Mapping<>(records) {
      @Override
      U convert(T record) {
        return function.apply(record);
      }
    };
  }

  static <T, U> Iterator<U> flatMap(
      Iterator<T> records, java.util.function.Function<T, Iterator<U>> function) {
    return new Iterator<>() {
      private Iterator<U> current = Collections.emptyIterator();

      @Override
      public boolean hasNext() {
        while (!current.hasNext()) {
          if (!records.hasNext()) {
            return false;
          }
          current = function.apply(records.next());
        }
        return true;
      }

      @Override
      public U next() {
        requireNext(this);
        return current.next();
      }
    };
  }

  /** Gives each record as many times as {@code copies} says, which may be none. */
  static <T> Iterator<T> repeatEach(Iterator<T> records, ToLongFunction<T> copies) {
    return flatMap(
        records,
        record -> {
          int times = Math.toIntExact(copies.applyAsLong(record));
          return times == 0
              ? Collections.emptyIterator()
              : Collections.nCopies(times, record).iterator();
        });
  }

  /** Every left record with every right one. */
  static <T, U> Iterator<Tuple2<T, U>> product(Iterator<T> left, Iterable<U> right) {
    return flatMap(left, record -> withKey(record, right.iterator()));
  }

  /** Stops after {@code limit} records, without looking at the next. */
  static <T> Iterator<T> limit(Iterator<T> records, int limit) {
    return new Iterator<>() {
      private int given;

      @Override
      public boolean hasNext() {
        return given < limit && records.hasNext();
      }

      @Override
      public T next() {
        requireNext(this);
        given++;
        return records.next();
      }
    };
  }

  static void requireNext(Iterator<?> records) {
    if (!records.hasNext()) {
      throw new NoSuchElementException("There are no more records");
    }
  }

  private abstract static class Mapping<T, U> implements Iterator<U> {
    private final Iterator<T> records;

    Mapping(Iterator<T> records) {
      this.records = records;
    }

    abstract U convert(T record);

    @Override
    public boolean hasNext() {
      return records.hasNext();
    }

    @Override
    public U next() {
      return convert(records.next());
    }
  }
}
