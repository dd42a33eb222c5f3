package dev.firesteel.core.executor;

import dev.firesteel.core.data.serializer.ClosureSerializer;
import dev.firesteel.core.plan.lineage.StageCode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.util.AccumulatorV2;
import org.apache.spark.util.CollectionAccumulator;
import org.apache.spark.util.DoubleAccumulator;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;

/**
 * A task's copies of accumulators. What computes a persisted partition has copies of its own, whose
 * updates travel with the news of that partition: other tasks may read it, whatever becomes of this
 * one. A task's code may start threads, so this is thread-safe.
 */
final class TaskAccumulators {
  static final byte[] NOTHING = new byte[0];

  /** One copy, and its serialized form when it last had nothing to send, if that is known. */
  static final class Copy {
    private final AccumulatorV2<?, ?> accumulator;
    private byte @Nullable [] untouched;

    private Copy(AccumulatorV2<?, ?> accumulator) {
      this.accumulator = accumulator;
    }
  }

  /** Another copy of a stage's code, with the accumulators that are in it. */
  record SeparateCode(StageCode code, List<Copy> copies) {}

  private final ClosureSerializer serializer;
  private final List<Copy> copies = new ArrayList<>(0);
  private int ownCopies = -1;

  TaskAccumulators(ClosureSerializer serializer) {
    this.serializer = serializer;
  }

  synchronized void track(AccumulatorV2<?, ?> accumulator) {
    copies.add(new Copy(accumulator));
  }

  synchronized boolean isEmpty() {
    return copies.isEmpty();
  }

  synchronized SeparateCode separate(Supplier<StageCode> copier) {
    int before = copies.size();
    StageCode code = copier.get();
    List<Copy> added = List.copyOf(copies.subList(before, copies.size()));
    ownCopies = ownCopies < 0 ? before : ownCopies;
    for (Copy copy : added) {
      markUntouched(copy);
      // So that one task's updates are not followed, or overwritten, by an empty copy.
      for (Copy own : copies.subList(0, ownCopies)) {
        if (own.accumulator.id() == copy.accumulator.id()) {
          own.untouched = copy.untouched;
        }
      }
    }
    return new SeparateCode(code, added);
  }

  /** The updates so far. Any that come later, as from a completion listener, go with the task's. */
  synchronized byte[] takeUpdates(SeparateCode separate) {
    byte[] updates = serializeUpdated(separate.copies);
    for (Copy copy : separate.copies) {
      copy.accumulator.reset();
      markUntouched(copy);
    }
    return updates;
  }

  synchronized byte[] updates() {
    return serializeUpdated(copies);
  }

  private byte[] serializeUpdated(List<Copy> some) {
    List<AccumulatorV2<?, ?>> updated = new ArrayList<>(0);
    for (Copy copy : some) {
      if (mayHaveUpdates(copy)) {
        updated.add(copy.accumulator);
      }
    }
    return updated.isEmpty() ? NOTHING : serializer.serialize(updated).toArray();
  }

  /** A program's own {@code isZero} may overlook some of the state, so it is not asked. */
  private boolean mayHaveUpdates(Copy copy) {
    if (isBuiltIn(copy.accumulator)) {
      return !copy.accumulator.isZero();
    }
    return copy.untouched == null || !Arrays.equals(copy.untouched, bytesOf(copy));
  }

  private void markUntouched(Copy copy) {
    if (!isBuiltIn(copy.accumulator)) {
      copy.untouched = bytesOf(copy);
    }
  }

  private byte[] bytesOf(Copy copy) {
    return serializer.serialize(copy.accumulator).toArray();
  }

  private static boolean isBuiltIn(AccumulatorV2<?, ?> accumulator) {
    Class<?> type = accumulator.getClass();
    return type == LongAccumulator.class
        || type == DoubleAccumulator.class
        || type == CollectionAccumulator.class;
  }
}
