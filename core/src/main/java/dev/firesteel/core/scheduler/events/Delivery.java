package dev.firesteel.core.scheduler.events;

import dev.firesteel.core.scheduler.SchedulerEvent;
import dev.firesteel.core.scheduler.TaskUsage;
import java.util.List;
import org.apache.spark.scheduler.SparkListenerInterface;
import org.slf4j.LoggerFactory;

/**
 * One event on its way to those who were listening when it was posted.
 *
 * @param stageUsage for the end of a stage, what its tasks cost together
 */
record Delivery(SchedulerEvent event, TaskUsage stageUsage, List<SparkListenerInterface> audience)
    implements Runnable {
  @Override
  public void run() {
    for (SparkListenerInterface listener : audience) {
      try {
        ListenerEvents.tell(listener, event, stageUsage);
      } catch (Throwable failure) {
        LoggerFactory.getLogger(Delivery.class)
            .error("The listener {} threw an exception.", listener.getClass().getName(), failure);
      }
    }
  }
}
