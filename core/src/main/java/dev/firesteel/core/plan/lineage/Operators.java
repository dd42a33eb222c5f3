package dev.firesteel.core.plan.lineage;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;

/** The operators behind the primitives. */
final class Operators {
  private Operators() {}

  record MapPartitions<T, U>(PartitionFunction<T, U> function) implements Operator<U> {
    @Override
    public Iterator<U> compute(Computation computation) throws Exception {
      return function.apply(computation.open(0), computation);
    }
  }

  record ReadSplit<S, T>(SplitReader<S, T> reader) implements Operator<T> {
    @Override
    public Iterator<T> compute(Computation computation) throws Exception {
      return reader.read(computation.<S>data().get(0), computation);
    }

    @Override
    public boolean mayReuseRecords(boolean inputsMay) {
      return reader.mayReuseRecords();
    }
  }

  record ReadData<T>() implements Operator<T> {
    @Override
    public Iterator<T> compute(Computation computation) {
      return new KillableIterator<>(computation.<T>data().iterator(), computation.task());
    }
  }

  record Fused(List<ElementStep> steps) implements Operator<Object> {
    @Override
    public Iterator<Object> compute(Computation computation) {
      return new ElementLoop(steps, computation.open(0), computation.task());
    }
  }

  /** Opens each input only when the one before it has ended. */
  record Concatenate<T>() implements Operator<T> {
    @Override
    public Iterator<T> compute(Computation computation) {
      return new Iterator<>() {
        private Iterator<T> current = Collections.emptyIterator();
        private int opened;

        @Override
        public boolean hasNext() {
          while (!current.hasNext()) {
            if (opened == computation.inputCount()) {
              return false;
            }
            current = computation.open(opened++);
          }
          return true;
        }

        @Override
        public T next() {
          if (!hasNext()) {
            throw new NoSuchElementException("The partition has no more records");
          }
          return current.next();
        }
      };
    }
  }
}
