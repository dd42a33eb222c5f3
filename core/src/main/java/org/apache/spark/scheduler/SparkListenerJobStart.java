package org.apache.spark.scheduler;

import dev.firesteel.core.plan.scalaapi.ScalaCollections;
import java.util.List;
import java.util.Properties;
import scala.collection.immutable.Seq;

/** A job has been submitted, by a thread with these local properties. */
public record SparkListenerJobStart(
    int jobId, long time, List<StageInfo> stages, Properties properties)
    implements SparkListenerEvent {
  /** Every stage that the job rests on, also those that will be skipped. */
  public Seq<StageInfo> stageInfos() {
    return ScalaCollections.seq(stages);
  }

  public Seq<Object> stageIds() {
    return ScalaCollections.seq(stages.stream().map(StageInfo::stageId).toList());
  }
}
