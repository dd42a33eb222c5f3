package dev.firesteel.deploy.daemon;

import dev.firesteel.common.Threads;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.LoggerFactory;

/** A thread that tells a state machine that time has passed. */
public final class Ticker implements Runnable {
  static final long INTERVAL_MILLIS = 200;

  private final Runnable tick;
  private final Thread thread;
  private volatile boolean stopped;

  public Ticker(String name, Runnable tick) {
    this.tick = tick;
    this.thread = Threads.daemon(name, this);
  }

  public void start() {
    thread.start();
  }

  /** Waits for a tick in progress, so the caller must hold no lock that a tick takes. */
  public void stop() {
    stopped = true;
    LockSupport.unpark(thread);
    if (Thread.currentThread() != thread) {
      Threads.join(thread);
    }
  }

  @Override
  public void run() {
    while (true) {
      LockSupport.parkNanos(INTERVAL_MILLIS * 1_000_000);
      if (stopped) {
        return;
      }
      try {
        tick.run();
      } catch (RuntimeException | Error e) {
        // Without ticks no timeout would ever fire.
        LoggerFactory.getLogger(Ticker.class).error("A tick of {} failed.", thread.getName(), e);
      }
    }
  }
}
