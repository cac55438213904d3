# For `sigbench reproduce --profile slurm`. To name a partition or an account, copy this file to
# profiles/slurm/config.yaml in your workspace. The rule time_on_host itself asks for a whole node.
executor: slurm
jobs: 100
latency-wait: 60
# Without a memory request, a job gets the site's default for its processors.
default-resources:
  runtime: 240
  mem_mb: 0
  # slurm_partition: compute
  # slurm_account: my-project
