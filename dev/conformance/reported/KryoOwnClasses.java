import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/**
 * Ordinary application classes under Kryo with no registrator: ones that are not public, and ones
 * that rebuild themselves in readObject.
 */
public class KryoOwnClasses {
  static class HiddenCtor {
    int n;

    public HiddenCtor() {}
  }

  static class HiddenFields {
    public int n;

    HiddenFields() {}
  }

  static class HiddenSer implements Serializable {
    int n;
    transient int memo;

    public HiddenSer() {}
  }

  static class Rebuilt implements Serializable {
    transient List<String> words;

    Rebuilt(String s) {
      words = new ArrayList<>(List.of(s.split(" ")));
    }

    private void writeObject(ObjectOutputStream o) throws IOException {
      o.writeUTF(String.join(" ", words));
    }

    private void readObject(ObjectInputStream i) throws IOException {
      words = new ArrayList<>(List.of(i.readUTF().split(" ")));
    }
  }

  static class Unit implements Serializable {
    static final Unit ONE = new Unit();

    private Object readResolve() {
      return ONE;
    }
  }

  public static void main(String[] a) {
    try (JavaSparkContext sc =
        new JavaSparkContext(
            new SparkConf()
                .setMaster(a[0])
                .setAppName("x")
                .set("spark.task.maxFailures", "1")
                .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer"))) {
      JavaRDD<Integer> in = sc.parallelize(List.of(7), 1);
      step(
          "not public, public constructor",
          () ->
              in.map(
                      i -> {
                        HiddenCtor h = new HiddenCtor();
                        h.n = i;
                        return h;
                      })
                  .collect()
                  .get(0)
                  .n);
      step(
          "not public, public field",
          () ->
              in.map(
                      i -> {
                        HiddenFields h = new HiddenFields();
                        h.n = i;
                        return h;
                      })
                  .collect()
                  .get(0)
                  .n);
      step(
          "Serializable, with a transient field",
          () ->
              in.map(
                      i -> {
                        HiddenSer h = new HiddenSer();
                        h.n = i;
                        return h;
                      })
                  .collect()
                  .get(0)
                  .n);
      step(
          "readObject, shuffled",
          () -> in.map(i -> new Rebuilt("a b")).repartition(1).map(r -> "" + r.words).collect());
      step(
          "readObject, broadcast",
          () -> {
            Broadcast<Rebuilt> b = sc.broadcast(new Rebuilt("a b"));
            return in.map(i -> "" + b.value().words).collect();
          });
      step("readResolve", () -> in.map(i -> Unit.ONE).collect().get(0) == Unit.ONE);
    }
  }

  static void step(String name, java.util.concurrent.Callable<Object> body) {
    try {
      System.out.println(name + ": " + body.call());
    } catch (Throwable e) {
      e.printStackTrace();
      Throwable r = e;
      while (r.getCause() != null) {
        r = r.getCause();
      }
      System.out.println(
          name
              + ": FAILED "
              + String.valueOf(e).lines().findFirst().get()
              + (r == e ? "" : " <- " + String.valueOf(r).lines().findFirst().get()));
    }
  }
}
