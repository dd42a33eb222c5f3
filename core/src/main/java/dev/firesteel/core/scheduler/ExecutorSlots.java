package dev.firesteel.core.scheduler;

import dev.firesteel.core.data.storage.BlockServerId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** An executor's slots and queue, as the driver mirrors them from its reports. */
final class ExecutorSlots {
  final BlockServerId server;
  final int slots;
  final boolean slowLinks;
  final Set<Task> running = new LinkedHashSet<>();

  /** Sent ahead, to start in this order as slots free. */
  final Deque<Task> queued = new ArrayDeque<>();

  boolean recallPending;

  /** It gets no more tasks, since it is draining or unreachable. */
  boolean suspended;

  boolean unreachable;

  /** It was told to go, so no task is to blame for its end. */
  boolean draining;

  /** It is idle and hands over what it holds, but stays after all if it gets a task. */
  boolean retiring;

  /** When it joined, or its latest task left. */
  long lastBusy;

  int blamedTasks;
  long excludedUntil = Long.MIN_VALUE;

  ExecutorSlots(ExecutorOffer offer, long now) {
    this.server = offer.server();
    this.slots = offer.slots();
    this.slowLinks = offer.slowLinks();
    this.lastBusy = now;
  }

  String id() {
    return server.executorId();
  }

  /** Whether it may be given data to keep. */
  boolean isStaying() {
    return !suspended && !retiring;
  }

  boolean isIdle() {
    return running.isEmpty() && queued.isEmpty();
  }

  boolean hasFreeSlot() {
    return running.size() < slots;
  }

  List<Task> tasks() {
    List<Task> all = new ArrayList<>(running);
    all.addAll(queued);
    return all;
  }
}
