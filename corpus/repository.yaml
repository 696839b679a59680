# Operations guides, each with a defect that shows only beside other files of its commit.
version: 1
credit: >-
  The documents and their corrections are the work of the contributors to Kubespray, Harbor and gh-ost. Each
  document keeps its own licence. The summaries are model-written, and the choice of cases is model-labelled.
cases:
  - id: kubespray-upgrade-facts-playbook
    repo: kubernetes-sigs/kubespray
    path: docs/operations/upgrades.md
    commit: c47711c2f2cb5366f634d097cc33642848eaa4a2
    fixed_by: 09fad4886ab5fb03d9a9347dc9a00a31b5236781
    licence: Apache-2.0
    bytes: 17451
    lines: [87, 87]
    problem: >-
      Before a limited upgrade, the guide has ansible-playbook run facts.yml to refresh the facts cache. The
      root of the repository has no such file, only playbooks/facts.yml, so the playbook is not found and the
      command fails.
    keywords:
      - [facts.yml]
      - [playbooks/facts, root, exist, not found]
  - id: kubespray-nodes-upgrade-playbook
    repo: kubernetes-sigs/kubespray
    path: docs/nodes.md
    commit: 6fc73e30384919b50f8664adb7be46a17b29625e
    fixed_by: 5a437add0120ee3ebf34df6ad5b734461c54ada1
    licence: Apache-2.0
    bytes: 4676
    lines: [55, 55]
    problem: >-
      The steps for removing a node say to run cluster-upgrade.yml. No playbook of that name exists in the
      repository: the file is called upgrade-cluster.yml, so the command fails.
    keywords:
      - [cluster-upgrade, upgrade-cluster]
      - [exist, name, not found, no such]
  - id: kubespray-vsphere-group-vars
    repo: kubernetes-sigs/kubespray
    path: docs/vsphere.md
    commit: 30508502d383a3a83481905bd1567d78ba303be7
    fixed_by: b5844018f2ef5a53f19559b4a4c550873ca1e9f5
    licence: Apache-2.0
    bytes: 11288
    lines: [24, 31]
    problem: >-
      The guide gives paths directly under inventory/sample/group_vars for all.yml and for the vSphere
      variables. Neither file exists there: the sample inventory keeps them in the directory group_vars/all.
    keywords:
      - [group_vars]
      - [exist, path, director, folder]
  - id: harbor-https-config-file
    repo: goharbor/harbor
    path: docs/configure_https.md
    commit: 673b84bd0a804a1257e14cee680404a358b40738
    fixed_by: 7a0f570e7084cbcd93bdc632c664b38deb464290
    licence: Apache-2.0
    bytes: 6562
    lines: [116, 126]
    evidence:
      - {path: make/prepare, lines: [35, 41]}
      - {path: make/install.sh, lines: [191, 191]}
    problem: >-
      The guide says to set the hostname, protocol and certificate keys in harbor.cfg. That file does not
      exist in the repository: prepare and install.sh read harbor.yml, whose YAML keys differ, so HTTPS stays
      off.
    keywords:
      - [harbor.cfg, harbor.yml]
      - [exist, read, yaml, ignor, no longer]
  - id: kubespray-crio-kubeadm-variable
    repo: kubernetes-sigs/kubespray
    path: docs/cri-o.md
    commit: c32145057d55b62352467a0efa7b27547b0061fb
    fixed_by: 0865bef3821c0c0ef5b5d2618b6d3300870df176
    licence: Apache-2.0
    bytes: 641
    lines: [18, 18]
    evidence:
      - {path: roles/kubespray-defaults/defaults/main.yaml, lines: [171, 171]}
      - {path: cluster.yml, lines: [89, 89]}
    problem: >-
      The guide sets kubeadm_enable, a variable that no role or playbook reads. The real name is
      kubeadm_enabled, which is false by default, so the setting is ignored and kubeadm stays disabled.
    keywords:
      - [kubeadm_enable]
      - [kubeadm_enabled, typo, misspel, ignor, read]
  - id: ghost-throttle-http-flag
    repo: github/gh-ost
    path: doc/throttle.md
    commit: d5aab8e03de6e95eb33aabfc732c0d18ad4ede23
    fixed_by: 432e83e1969f1d9b4145f2d056bad430c6bc5a96
    licence: MIT
    bytes: 6825
    lines: [51, 53]
    evidence:
      - {path: go/cmd/gh-ost/main.go, lines: [99, 99]}
    problem: >-
      The page spells the flag --throttle-HTTP, while main.go defines throttle-http in lower case. Go flags
      are case-sensitive, so gh-ost rejects the flag as not defined and exits.
    keywords:
      - [throttle-http]
      - [case, lowercase, uppercase, capital, spel]
  - id: kubespray-dns-mode-default
    repo: kubernetes-sigs/kubespray
    path: docs/dns-stack.md
    commit: e24f888bc44386f2b86b300c097a24cfd02c1ea5
    fixed_by: aacc89e4e6fc6a384dfba15f8c53a04566a16237
    licence: Apache-2.0
    bytes: 7881
    lines: [55, 61]
    evidence:
      - {path: roles/kubespray-defaults/defaults/main.yaml, lines: [43, 43]}
      - {path: inventory/sample/group_vars/k8s-cluster.yml, lines: [126, 126]}
    problem: >-
      The page labels dnsmasq_kubedns as the default dns_mode. The role defaults and the sample inventory set
      dns_mode to kubedns, so a default cluster is deployed without dnsmasq.
    keywords:
      - [default]
      - [dnsmasq_kubedns, dns_mode]
  - id: ghost-lag-query-ignored
    repo: github/gh-ost
    path: doc/throttle.md
    commit: c66356bd05d6263c6706acda148658e2954d8fc7
    fixed_by: 21cf1ffdc5f67d36ad71eef4ffdab915301cfd1a
    licence: MIT
    bytes: 6966
    lines: [31, 39]
    evidence:
      - {path: go/cmd/gh-ost/main.go, lines: [181, 183]}
      - {path: go/logic/throttler.go, lines: [108, 120]}
      - {path: go/logic/server.go, lines: [179, 182]}
    problem: >-
      The page offers --replication-lag-query as a way to measure replica lag, and says that it can be set
      while gh-ost runs. The code has deprecated it: the flag is ignored, the interactive command gives an
      error, and lag always comes from the heartbeat.
    keywords:
      - [replication-lag-query]
      - [deprecat, ignor, no effect, unused, no longer]
