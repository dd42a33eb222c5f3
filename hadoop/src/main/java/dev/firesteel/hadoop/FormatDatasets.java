package dev.firesteel.hadoop;

import dev.firesteel.core.plan.files.HadoopFormats;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Job;
import dev.firesteel.core.plan.lineage.Lineage;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.InvalidInputException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputFormat;
import org.apache.hadoop.mapred.SequenceFileInputFormat;
import org.apache.hadoop.mapred.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import scala.Tuple2;

/**
 * Turns the arguments of the API's Hadoop methods into a job's configuration, and a source or a
 * save.
 */
public final class FormatDatasets implements HadoopFormats {
  @Override
  public <K, V> Dataset<Tuple2<K, V>> readOld(
      Lineage lineage,
      @Nullable JobConf conf,
      @Nullable String path,
      Class<?> format,
      int minPartitions) {
    return read(lineage, conf, path, new OldInput<>(format, minPartitions));
  }

  @Override
  public <K, V> Dataset<Tuple2<K, V>> readNew(
      Lineage lineage, Configuration conf, @Nullable String path, Class<?> format) {
    return read(lineage, conf, path, new NewInput<>(format));
  }

  @Override
  public <K, V> Dataset<Tuple2<K, V>> sequenceFile(
      Lineage lineage, String path, int minPartitions) {
    return readOld(lineage, null, path, SequenceFileInputFormat.class, minPartitions);
  }

  @Override
  @SuppressWarnings("unchecked") // The caller knows which of the two packages the format is from.
  public <S> Dataset<S> splitsOf(Dataset<?> read, Configuration conf) {
    FrozenConfiguration frozen = new FrozenConfiguration(jobConf(read.lineage(), conf, null));
    return read.lineage()
        .source(
            () ->
                Arrays.stream(Job.allPartitionsOf(read))
                    .mapToObj(index -> (PackedSplit) read.part(index).data().get(0))
                    .toList(),
            null,
            (split, computation) -> List.of((S) split.unpack(frozen.thaw())).iterator());
  }

  @Override
  public <K, V> void saveOld(
      Dataset<Tuple2<K, V>> pairs,
      @Nullable JobConf conf,
      @Nullable Target target,
      @Nullable Class<?> codec) {
    JobConf job = jobConf(pairs.lineage(), conf, target);
    if (target != null) {
      job.setOutputFormat(target.format().asSubclass(OutputFormat.class));
    }
    if (codec != null) {
      HadoopCodec.requireUsable(codec.getName(), job);
      FileOutputFormat.setOutputCompressorClass(job, codec.asSubclass(CompressionCodec.class));
      SequenceFileOutputFormat.setOutputCompressionType(job, SequenceFile.CompressionType.BLOCK);
    }
    FormatSave.run(pairs, job, new OldOutput<>());
  }

  @Override
  public <K, V> void saveNew(
      Dataset<Tuple2<K, V>> pairs, @Nullable Configuration conf, @Nullable Target target) {
    JobConf job = jobConf(pairs.lineage(), conf, target);
    if (target != null) {
      job.set(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, target.format().getName());
    }
    FormatSave.run(pairs, job, new NewOutput<>());
  }

  private static <K, V> Dataset<Tuple2<K, V>> read(
      Lineage lineage, @Nullable Configuration conf, @Nullable String path, Input<K, V> input) {
    JobConf job = jobConf(lineage, conf, null);
    if (path != null) {
      FileInputFormat.setInputPaths(job, path);
    }
    BundledCodec.listIn(job);
    Attempt.nameJob(job);
    FormatSource<K, V> source = new FormatSource<>(input, new FrozenConfiguration(job));
    Dataset<Tuple2<K, V>> dataset =
        lineage.source(() -> splits(lineage, source, job), PackedSplit::hosts, null, source);
    dataset.setName(path);
    return dataset;
  }

  private static List<PackedSplit> splits(Lineage lineage, FormatSource<?, ?> source, JobConf job) {
    try {
      return source.splits(job, lineage.services().files());
    } catch (IOException | InterruptedException e) {
      // Of several paths, those that exist would be dropped too.
      if (isMissingInput(e)
          && FileInputFormat.getInputPaths(job).length == 1
          && lineage.services().files().ignoresMissingFiles()) {
        LoggerFactory.getLogger(FormatDatasets.class).warn("Skipping an input. {}", e.getMessage());
        return List.of();
      }
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  private static boolean isMissingInput(Exception failure) {
    return failure instanceof InvalidInputException
        || failure instanceof org.apache.hadoop.mapreduce.lib.input.InvalidInputException;
  }

  private static JobConf jobConf(
      Lineage lineage, @Nullable Configuration given, @Nullable Target target) {
    JobConf job =
        new JobConf(given != null ? given : lineage.services().files().hadoop().configuration());
    job.setClassLoader(lineage.services().files().userClasses());
    if (target != null) {
      job.setOutputKeyClass(target.keyClass());
      job.setOutputValueClass(target.valueClass());
      FileOutputFormat.setOutputPath(job, new Path(target.path()));
    }
    return job;
  }
}
