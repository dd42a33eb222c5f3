package dev.firesteel.core.data.shuffle;

import dev.firesteel.core.data.task.TaskScope;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Inputs that are being fetched for tasks that have not asked for them yet. */
final class EarlyInputs {
  private record Wanted(long taskId, int shuffleId, int partition) {}

  private final Map<Wanted, ReducerInput> inputs = new ConcurrentHashMap<>();

  /** Returns false if that input is being fetched already. It ends with its task. */
  boolean start(TaskScope task, int shuffleId, int partition, Supplier<ReducerInput> open) {
    Wanted wanted = new Wanted(task.taskId(), shuffleId, partition);
    if (inputs.containsKey(wanted)) {
      return false;
    }
    inputs.put(wanted, open.get());
    task.closeOnCompletion(() -> inputs.remove(wanted));
    return true;
  }

  /** What went wrong before the task asked is not held against it: the link may be back by now. */
  @Nullable ReducerInput take(TaskScope task, int shuffleId, int partition) {
    ReducerInput input =
        inputs.isEmpty() ? null : inputs.remove(new Wanted(task.taskId(), shuffleId, partition));
    if (input != null && input.hasBrokenSource()) {
      input.close();
      return null;
    }
    return input;
  }
}
