package dev.firesteel.yarn.launch;

import org.apache.hadoop.fs.Path;
import org.apache.hadoop.yarn.api.records.LocalResource;
import org.apache.hadoop.yarn.api.records.LocalResourceType;
import org.apache.hadoop.yarn.api.records.LocalResourceVisibility;
import org.apache.hadoop.yarn.api.records.URL;

/**
 * A file that a NodeManager fetches before it starts a container.
 *
 * @param link its name in the container's working folder
 * @param outlivesApplication whether nodes may keep it for the same user's next application
 */
public record LocalizedFile(
    String link,
    String path,
    long size,
    long modified,
    boolean isArchive,
    boolean outlivesApplication) {
  /** The folder of Hadoop's and the log's configuration. */
  public static final String CONF_FOLDER = "__spark_conf__";

  /** The folder of the engine's jars. */
  public static final String JARS_FOLDER = "__spark_libs__";

  LocalResource toResource() {
    return LocalResource.newInstance(
        URL.fromPath(new Path(path)),
        isArchive ? LocalResourceType.ARCHIVE : LocalResourceType.FILE,
        outlivesApplication ? LocalResourceVisibility.PRIVATE : LocalResourceVisibility.APPLICATION,
        size,
        modified);
  }
}
