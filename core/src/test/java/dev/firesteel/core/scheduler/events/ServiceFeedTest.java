package dev.firesteel.core.scheduler.events;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.firesteel.core.scheduler.SchedulerEvent;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class ServiceFeedTest implements DriverService {
  private final List<Object> heard = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Boolean> mayGoOn = new CompletableFuture<>();

  @Override
  public void start(ServiceContext context) {}

  @Override
  public void onEvent(SchedulerEvent event) throws IOException {
    heard.add(event);
    mayGoOn.join();
    if (event instanceof SchedulerEvent.JobEnded) {
      throw new IOException("a service's own trouble");
    }
  }

  @Override
  public void stop() {
    heard.add("stopped");
  }

  @Test
  void aServiceThatFallsBehindOrThrowsLearnsWhatItMissedAndIsStopped() {
    ServiceFeed feed = new ServiceFeed("slow", this, 2);
    SchedulerEvent task = Events.taskStarted(Events.stage(0, 9));
    SchedulerEvent end = new SchedulerEvent.ApplicationEnded(1);
    feed.offer(Events.jobEnded(0));
    await().until(() -> !heard.isEmpty());
    for (int i = 0; i < 9; i++) {
      feed.offer(task);
    }
    feed.offer(end);
    feed.offer(Events.jobEnded(1));
    mayGoOn.complete(true);
    feed.stop();

    assertThat(heard)
        .containsExactly(
            Events.jobEnded(0), task, task, new SchedulerEvent.EventsDropped(7), end, "stopped");
  }
}
