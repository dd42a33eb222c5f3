package dev.firesteel.core.plan.operations;

import dev.firesteel.core.plan.lineage.Computation;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Job;
import dev.firesteel.core.plan.lineage.PartitionFunction;
import dev.firesteel.core.plan.lineage.ResultFold;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.function.VoidFunction;

/** Actions that run for what they do outside the engine, which no fault can take back. */
public final class Effects {
  private Effects() {}

  public static <T> void foreach(Dataset<T> input, VoidFunction<T> function) {
    foreachPartition(input, forEachRecord(function));
  }

  public static <T> void foreachPartition(Dataset<T> input, VoidFunction<Iterator<T>> function) {
    input.lineage().jobs().run(job(input, function));
  }

  static <T> VoidFunction<Iterator<T>> forEachRecord(VoidFunction<T> function) {
    return new EachRecord<>(function);
  }

  static <T> Job<T, Boolean> job(Dataset<T> input, VoidFunction<Iterator<T>> function) {
    Dataset<T> consumed =
        input.mapPartitions(new Consume<>(input.lineage().checked(function)), false);
    return Job.<T, Boolean>of(consumed, NoResult::new).withOutsideEffects();
  }

  private record EachRecord<T>(VoidFunction<T> function) implements VoidFunction<Iterator<T>> {
    @Override
    public void call(Iterator<T> records) throws Exception {
      while (records.hasNext()) {
        function.call(records.next());
      }
    }
  }

  private record Consume<T>(VoidFunction<Iterator<T>> function) implements PartitionFunction<T, T> {
    @Override
    public Iterator<T> apply(Iterator<T> records, Computation computation) throws Exception {
      function.call(records);
      return Collections.emptyIterator();
    }
  }

  private record NoResult<T>() implements ResultFold<T, Boolean> {
    @Override
    public void add(int index, List<T> none) {}

    @Override
    public Boolean finish() {
      return true;
    }

    @Override
    public boolean needsOrder() {
      return false;
    }
  }
}
