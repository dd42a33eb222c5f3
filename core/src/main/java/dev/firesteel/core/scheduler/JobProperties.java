package dev.firesteel.core.scheduler;

import java.util.List;
import java.util.Map;

/** The local properties that mean something to the scheduler. */
public final class JobProperties {
  public static final String GROUP = "spark.jobGroup.id";
  public static final String DESCRIPTION = "spark.job.description";
  public static final String TAGS = "spark.job.tags";
  public static final String INTERRUPT_ON_CANCEL = "spark.job.interruptOnCancel";
  public static final String POOL = "spark.scheduler.pool";

  private JobProperties() {}

  public static List<String> tagsOf(Map<String, String> properties) {
    String tags = properties.getOrDefault(TAGS, "");
    return tags.isEmpty() ? List.of() : List.of(tags.split(","));
  }
}
