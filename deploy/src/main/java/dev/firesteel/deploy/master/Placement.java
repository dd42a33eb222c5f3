package dev.firesteel.deploy.master;

import dev.firesteel.deploy.protocol.Resources;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/** The executors that one Worker is to add for one application. */
final class Placement<L> implements Comparable<Placement<L>> {
  final WorkerInfo<L> worker;
  private final Resources smallest;
  private final boolean takesFreeCores;
  private int shares;

  private Placement(WorkerInfo<L> worker, ApplicationInfo<L> application) {
    this.worker = worker;
    this.smallest = application.description.smallestExecutor();
    this.takesFreeCores = application.description.takesFreeCores();
  }

  /**
   * Deals the cores that the application lacks, one smallest executor's worth at a time, starting
   * with the Worker that has most free. Spreading deals in turns; packing fills one after another.
   */
  static <L> List<Placement<L>> choose(
      ApplicationInfo<L> application,
      Collection<WorkerInfo<L>> workers,
      boolean spreadOut,
      long now) {
    List<Placement<L>> placements = new ArrayList<>();
    for (WorkerInfo<L> worker : workers) {
      if (isUsable(worker, application, now)) {
        placements.add(new Placement<>(worker, application));
      }
    }
    placements.sort(null);
    int sharesLeft =
        application.coresLacking() / application.description.smallestExecutor().cores();
    int sharesBefore;
    do {
      sharesBefore = sharesLeft;
      for (Placement<L> placement : placements) {
        sharesLeft -= placement.take(spreadOut ? Math.min(1, sharesLeft) : sharesLeft);
      }
    } while (sharesLeft < sharesBefore);
    return placements;
  }

  private static <L> boolean isUsable(
      WorkerInfo<L> worker, ApplicationInfo<L> application, long now) {
    return worker.free().covers(application.description.smallestExecutor())
        && !(application.description.takesFreeCores() && worker.runsExecutorOf(application))
        && !application.crashes.rulesOut(worker.id, now);
  }

  private int take(int wanted) {
    int capacity = worker.free().cores() / smallest.cores();
    if (!takesFreeCores) {
      capacity = Math.min(capacity, worker.free().memoryMiB() / smallest.memoryMiB());
    }
    int taken = Math.min(wanted, capacity - shares);
    shares += taken;
    return taken;
  }

  List<Resources> executors() {
    return takesFreeCores && shares > 0
        ? List.of(new Resources(shares * smallest.cores(), smallest.memoryMiB()))
        : Collections.nCopies(shares, smallest);
  }

  @Override
  public int compareTo(Placement<L> other) {
    return Integer.compare(other.worker.free().cores(), worker.free().cores());
  }
}
