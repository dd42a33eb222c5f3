package dev.firesteel.core.plan.lineage;

import java.util.List;
import java.util.concurrent.Future;

/** An action that runs in the background. Cancelling it cancels its jobs. */
public interface AsyncAction<R> extends Future<R> {
  List<Integer> jobIds();
}
