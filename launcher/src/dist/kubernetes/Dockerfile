# The image of drivers and executors. Build it with the distribution's folder as the context:
#   docker build -t REGISTRY/firesteel:0.1.0 -f kubernetes/Dockerfile .
ARG JAVA_IMAGE=eclipse-temurin:21-jre
FROM ${JAVA_IMAGE}

# Not conf/, which may hold secrets. Each application brings its configuration files.
COPY jars /opt/firesteel/jars
COPY features /opt/firesteel/features
COPY examples/jars /opt/firesteel/examples/jars
COPY bin /opt/firesteel/bin

# A number, since a kubelet cannot tell from a name that it is not root. Hadoop needs the name.
RUN useradd --system --uid 185 --gid 0 --create-home firesteel && chmod -R a+rX /opt/firesteel
USER 185
ENV SPARK_HOME=/opt/firesteel LANG=C.UTF-8

# A pod's arguments are the whole command, from `java` on, so there is no entry point to add.
