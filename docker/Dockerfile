# From the repository's root: docker build --file docker/Dockerfile --tag doubloon .

FROM python:3.11-slim AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore
WORKDIR /src

# Leaves out the libraries' own tests, and py-rattler, which only fetches the embedded store.
COPY requirements.txt ./
RUN python -m venv --without-pip /opt/doubloon \
    && sed '/^py-rattler==/,/# via/d' requirements.txt > needed.txt \
    && python -m pip --python /opt/doubloon/bin/python install \
        --require-hashes --only-binary :all: --requirement needed.txt \
    && find /opt/doubloon -type d -name tests -prune -exec rm -r {} +

COPY pyproject.toml README.md LICENSE ./
COPY docs/games docs/games
COPY service service
COPY workers workers
RUN python -m pip wheel --no-deps --wheel-dir dist . \
    && python -m pip --python /opt/doubloon/bin/python install --no-deps dist/*.whl


FROM python:3.11-slim
COPY --from=build /opt/doubloon /opt/doubloon
# A new volume takes its owner and mode from this directory.
RUN install --directory --owner 10001 --group 10001 --mode 700 /archive
ENV PATH=/opt/doubloon/bin:$PATH HOME=/tmp DOUBLOON_HOST=0.0.0.0 DOUBLOON_PORT=8000
USER 10001:10001
EXPOSE 8000

HEALTHCHECK --interval=10s --timeout=8s --start-period=60s CMD ["python", "-c", "\
import http.client, os, sys; \
server = http.client.HTTPConnection('127.0.0.1', int(os.environ['DOUBLOON_PORT'])); \
server.request('GET', '/readyz'); \
reply = server.getresponse(); \
print(reply.read().decode()); \
sys.exit(reply.status != 200)"]

ENTRYPOINT ["doubloon"]
CMD ["serve"]
