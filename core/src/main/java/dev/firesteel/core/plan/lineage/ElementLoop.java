package dev.firesteel.core.plan.lineage;

import dev.firesteel.core.data.task.TaskScope;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs records through element-wise steps in one loop, so that any number of steps needs one stack
 * frame. The maps after the last filter or flatMap run in {@link #next()}: asking whether there is
 * another record must not overwrite an object that the program reuses.
 */
final class ElementLoop implements Iterator<Object> {
  private final ElementStep[] steps;
  private final int firstTrailingMap;
  private final TaskScope task;

  private Source source;
  private @Nullable Object pending;
  private boolean hasPending;

  /** Records that have yet to pass the steps from {@code firstStep} on. */
  private record Source(Iterator<?> records, int firstStep, @Nullable Source outer) {}

  ElementLoop(List<ElementStep> steps, Iterator<?> input, TaskScope task) {
    this.steps = steps.toArray(new ElementStep[0]);
    this.task = task;
    // This loop looks out for kills itself.
    this.source =
        new Source(
            input instanceof KillableIterator<?> killable ? killable.records() : input, 0, null);
    int first = this.steps.length;
    while (first > 0 && this.steps[first - 1].kind() == ElementStep.Kind.MAP) {
      first--;
    }
    this.firstTrailingMap = first;
  }

  @Override
  public boolean hasNext() {
    if (hasPending) {
      return true;
    }
    // The usual case is kept apart from the search, so that it is small enough to be inlined.
    if (source.firstStep == firstTrailingMap && source.records.hasNext()) {
      hasPending = true;
      return true;
    }
    try {
      return findNext();
    } catch (Exception e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  @Override
  public @Nullable Object next() {
    if (!hasPending && !hasNext()) {
      throw new NoSuchElementException("The partition has no more records");
    }
    Object value = source.firstStep == firstTrailingMap ? source.records.next() : pending;
    pending = null;
    hasPending = false;
    task.throwIfKilled();
    try {
      for (int i = firstTrailingMap; i < steps.length; i++) {
        value = call(steps[i], value);
      }
    } catch (Exception e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
    return value;
  }

  private boolean findNext() throws Exception {
    boolean ended = source.firstStep == firstTrailingMap;
    while (true) {
      Source current = source;
      if (ended || !current.records.hasNext()) {
        if (current.outer == null) {
          return false;
        }
        source = current.outer;
        ended = false;
      } else if (current.firstStep == firstTrailingMap || passes(current.records.next(), current)) {
        hasPending = true;
        return true;
      }
    }
  }

  /**
   * Whether the record came out as {@link #pending}, neither dropped nor opened as a new source.
   */
  private boolean passes(@Nullable Object record, Source from) throws Exception {
    task.throwIfKilled();
    Object value = record;
    for (int i = from.firstStep; i < firstTrailingMap; i++) {
      ElementStep step = steps[i];
      if (step.kind() == ElementStep.Kind.MAP) {
        value = call(step, value);
      } else if (step.kind() == ElementStep.Kind.FLAT_MAP) {
        source = new Source(expand(step, value), i + 1, from);
        return false;
      } else if (!(Boolean) Objects.requireNonNull(call(step, value), "A filter returned null")) {
        return false;
      }
    }
    pending = value;
    return true;
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // A program's records may be null.
  private static @Nullable Object call(ElementStep step, @Nullable Object value) throws Exception {
    return ((Function<@Nullable Object, @Nullable Object>) step.function()).call(value);
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // A program's records may be null.
  private static Iterator<?> expand(ElementStep step, @Nullable Object value) throws Exception {
    return Objects.requireNonNull(
        ((FlatMapFunction<@Nullable Object, ?>) step.function()).call(value),
        "A flatMap function returned null: return an empty iterator for no records");
  }
}
