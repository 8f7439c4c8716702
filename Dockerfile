ARG BASE=python:3.14-slim
FROM ${BASE}

COPY requirements.txt /tmp/
RUN python3 -m venv /opt/venv \
    && /opt/venv/bin/pip install --no-cache-dir -r /tmp/requirements.txt

COPY . /tmp/source
RUN /opt/venv/bin/pip install --no-cache-dir --no-deps /tmp/source \
    && rm -r /tmp/source \
    && useradd --create-home --uid 10001 demos

USER 10001
# A new volume takes the owner of the folder that it covers, and root if there is none.
RUN mkdir -p /home/demos/.local/state/prml-demos
WORKDIR /home/demos
# A container's own address is no use to the room, so Share uses the one that the page was opened at.
ENV PATH=/opt/venv/bin:$PATH HOME=/home/demos PRML_ROOM_ADDRESS=""
EXPOSE 5006
HEALTHCHECK --interval=15s --timeout=5s --start-period=20s \
    CMD ["python", "-m", "app.hosts.panel.server.health", "1"]
ENTRYPOINT ["prml-demos", "serve", "--address", "0.0.0.0"]
