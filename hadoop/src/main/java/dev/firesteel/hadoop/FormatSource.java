package dev.firesteel.hadoop;

import dev.firesteel.core.data.io.FileSystems;
import dev.firesteel.core.data.io.InputFile;
import dev.firesteel.core.plan.lineage.Computation;
import dev.firesteel.core.plan.lineage.SplitReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.TaskType;
import scala.Tuple2;

/** The partitions of an InputFormat, and the code that reads one in a task. */
record FormatSource<K, V>(Input<K, V> input, FrozenConfiguration configuration)
    implements SplitReader<PackedSplit, Tuple2<K, V>> {

  List<PackedSplit> splits(JobConf job, FileSystems files)
      throws IOException, InterruptedException {
    long startedAtMillis = System.currentTimeMillis();
    Path[] paths = FileInputFormat.getInputPaths(job);
    for (Path path : paths) {
      Connectors.require(path, job);
    }
    ConfiguredStorage.of(files).authorize(job, paths);
    List<PackedSplit> splits = new ArrayList<>(input.splits(job));
    splits.removeIf(PackedSplit::isEmptyFile);
    // A local folder is listed in no order, which would scramble sorted output. A list keeps its
    // own.
    if (paths.length == 1 && splits.stream().allMatch(split -> split.file() != null)) {
      splits.sort(Comparator.comparing(split -> String.valueOf(split.file())));
    }
    // A format that is given no paths may make up those of its splits.
    return paths.length == 0
        ? splits
        : new ListedFiles(files, configuration).note(splits, startedAtMillis);
  }

  @Override
  public Iterator<Tuple2<K, V>> read(PackedSplit split, Computation computation)
      throws IOException, InterruptedException, ClassNotFoundException {
    JobConf job = configuration.thaw();
    InputFile file =
        split.listed() == null
            ? null
            : new ListedFiles(computation.services().files(), configuration).fileOf(split.listed());
    FormatRecords<K, V> records = new FormatRecords<>(split, file, computation);
    try {
      records.checkUnchanged();
      records.readFrom(input.open(split.unpack(job), Attempt.of(job, TaskType.MAP, computation)));
    } catch (IOException e) {
      records.skipOrFail(e);
    }
    return records;
  }

  @Override
  public boolean mayReuseRecords() {
    return true;
  }
}
