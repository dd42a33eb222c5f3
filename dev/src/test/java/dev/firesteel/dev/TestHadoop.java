package dev.firesteel.dev;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** A {@link MiniHadoop} without Kerberos, as a user with Hadoop's tools would see it. */
final class TestHadoop extends HadoopProcess {
  private final FileSystem hdfs;
  private final YarnClient yarn = YarnClient.createYarnClient();

  TestHadoop(Path folder) throws IOException {
    super(folder, "simple");

    YarnConfiguration configuration = new YarnConfiguration();
    configuration.addResource(configuration().resolve("core-site.xml").toUri().toURL());
    hdfs = FileSystem.newInstance(configuration);
    yarn.init(configuration);
    yarn.start();
  }

  void write(String path, byte[] content) throws IOException {
    try (OutputStream out = hdfs.create(new org.apache.hadoop.fs.Path(path))) {
      out.write(content);
    }
  }

  /** The lines of a job's output, which has to be complete. */
  List<String> output(String path) throws IOException {
    assertThat(find(path + "/_SUCCESS")).hasSize(1);
    List<String> lines = new ArrayList<>();
    for (FileStatus part : find(path + "/part-*")) {
      try (InputStream in = hdfs.open(part.getPath())) {
        lines.addAll(new String(in.readAllBytes(), UTF_8).lines().toList());
      }
    }
    return lines;
  }

  List<FileStatus> find(String glob) throws IOException {
    FileStatus[] matches = hdfs.globStatus(new org.apache.hadoop.fs.Path(glob));
    return matches == null ? List.of() : List.of(matches);
  }

  List<ApplicationReport> applications() throws IOException, YarnException {
    return yarn.getApplications();
  }

  ApplicationReport lastApplication() throws IOException, YarnException {
    return applications().stream()
        .max(Comparator.comparing(ApplicationReport::getApplicationId))
        .orElseThrow();
  }

  /** As {@code host:port}. */
  List<String> nodes() throws IOException, YarnException {
    return yarn.getNodeReports().stream().map(node -> node.getNodeId().toString()).toList();
  }

  /** The node on which the last application's ApplicationMaster does not run. */
  String nodeWithoutMaster() throws IOException, YarnException {
    ContainerId master =
        yarn.getApplicationAttemptReport(lastApplication().getCurrentApplicationAttemptId())
            .getAMContainerId();
    List<String> others = new ArrayList<>(nodes());
    others.remove(yarn.getContainerReport(master).getAssignedNode().toString());
    return others.get(0);
  }

  /** What the last application's containers have written to stderr so far. */
  String stderr() throws IOException, YarnException {
    StringBuilder text = new StringBuilder();
    for (Path file : scriptsAndLogs(lastApplication())) {
      text.append(file.endsWith("stderr") ? Files.readString(file) : "");
    }
    return text.toString();
  }

  /** The launch scripts and the logs of an application's containers. */
  List<Path> scriptsAndLogs(ApplicationReport application) {
    return nodeFiles(".*/" + application.getApplicationId() + "/.*/(std...|launch_container.sh)");
  }

  @Override
  public void close() throws IOException, InterruptedException {
    try {
      yarn.stop();
      hdfs.close();
    } finally {
      super.close();
    }
  }
}
