package dev.firesteel.deploy.master;

import dev.firesteel.deploy.protocol.Demand;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/** The executors that one Worker is to add for one application. */
final class Placement<L> implements Comparable<Placement<L>> {
  final WorkerInfo<L> worker;
  private final Demand smallest;
  private final boolean takesFreeCores;
  private int shares;

  private Placement(WorkerInfo<L> worker, ApplicationInfo<L> application) {
    this.worker = worker;
    this.smallest = application.smallestExecutor;
    this.takesFreeCores = application.takesFreeCores;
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
    int sharesLeft = application.coresLacking() / application.smallestExecutor.cores();
    int executorsLacking = application.executorsLacking();
    if (application.takesFreeCores) {
      placements = placements.subList(0, Math.min(placements.size(), executorsLacking));
    } else {
      sharesLeft = Math.min(sharesLeft, executorsLacking);
    }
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
    return worker.hasRoomFor(application.smallestExecutor)
        && !(application.takesFreeCores && worker.runsExecutorOf(application))
        && !application.crashes.rulesOut(worker.id, now);
  }

  private int take(int wanted) {
    int capacity =
        takesFreeCores
            ? worker.free().cores() / smallest.cores()
            : worker.free().timesMet(smallest);
    int taken = Math.min(wanted, capacity - shares);
    shares += taken;
    return taken;
  }

  List<Demand> executors() {
    return takesFreeCores && shares > 0
        ? List.of(new Demand(shares * smallest.cores(), smallest.memoryMiB(), smallest.amounts()))
        : Collections.nCopies(shares, smallest);
  }

  @Override
  public int compareTo(Placement<L> other) {
    return Integer.compare(other.worker.free().cores(), worker.free().cores());
  }
}
