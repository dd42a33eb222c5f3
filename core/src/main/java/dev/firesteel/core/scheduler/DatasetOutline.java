package dev.firesteel.core.scheduler;

import java.util.List;
import org.apache.spark.storage.StorageLevel;

/** An RDD, for display. Its name is the program's, or else the method that made it. */
public record DatasetOutline(
    int id,
    String name,
    String callSite,
    List<Integer> parentIds,
    int numPartitions,
    StorageLevel level) {}
