package dev.firesteel.core.plan.files;

import dev.firesteel.core.data.io.CheckpointWriter;
import dev.firesteel.core.data.io.LineWriter;
import dev.firesteel.core.data.io.ObjectFileWriter;
import dev.firesteel.core.data.io.PartWriter;
import dev.firesteel.core.plan.lineage.TaskServices;
import java.io.IOException;
import java.io.OutputStream;

/** The kinds of file that tasks write. */
enum PartFormat {
  LINES,
  JAVA_OBJECTS,
  CHECKPOINT;

  PartWriter newWriter(OutputStream sink, TaskServices services) throws IOException {
    return switch (this) {
      case LINES -> new LineWriter(sink, services.settings());
      case JAVA_OBJECTS -> new ObjectFileWriter(sink);
      case CHECKPOINT -> new CheckpointWriter(sink, services.serializer());
    };
  }
}
