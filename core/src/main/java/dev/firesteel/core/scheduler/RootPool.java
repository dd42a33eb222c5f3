package dev.firesteel.core.scheduler;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Orders an application's task sets: in one queue under FIFO, and by pool under FAIR. */
final class RootPool {
  private static final String DEFAULT = "default";

  private final SchedulingMode mode;
  private final Map<String, PoolSpec> configured = new HashMap<>();
  private final Map<String, Pool> busy = new HashMap<>();
  private int size;

  RootPool(SchedulingMode mode, List<PoolSpec> pools) {
    this.mode = mode;
    for (PoolSpec pool : pools) {
      configured.put(pool.name(), pool);
    }
  }

  void add(TaskSetManager set) {
    String name = poolOf(set);
    Pool pool = busy.get(name);
    if (pool == null) {
      pool = new Pool(configured.getOrDefault(name, PoolSpec.withDefaults(name)));
      busy.put(name, pool);
    }
    pool.add(set);
    size++;
  }

  void remove(TaskSetManager set) {
    Pool pool = Objects.requireNonNull(busy.get(poolOf(set)));
    pool.remove(set);
    size--;
    if (pool.isEmpty()) {
      busy.remove(pool.spec.name());
    }
  }

  boolean isEmpty() {
    return size == 0;
  }

  /** Whether launching a task can change which set comes first. */
  boolean isContended() {
    return mode == SchedulingMode.FAIR && size > 1;
  }

  /** The sets, the most entitled first. Valid until one is added or removed. */
  List<TaskSetManager> inOrder() {
    if (busy.size() <= 1) {
      return busy.isEmpty() ? List.of() : busy.values().iterator().next().inOrder();
    }
    List<Pool> pools = new ArrayList<>(busy.values());
    pools.sort(Pool::byEntitlement);
    List<TaskSetManager> sets = new ArrayList<>();
    for (Pool pool : pools) {
      sets.addAll(pool.inOrder());
    }
    return sets;
  }

  private String poolOf(TaskSetManager set) {
    return mode == SchedulingMode.FIFO
        ? DEFAULT
        : set.properties().getOrDefault(JobProperties.POOL, DEFAULT);
  }
}
