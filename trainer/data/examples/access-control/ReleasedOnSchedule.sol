pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

// Anyone may set off a mint that the calendar or an admin's list has already decided.
contract Emissions {
    address owner = msg.sender;
    address treasury;
    uint256 public totalSupply;
    uint256 start = block.timestamp;
    uint256 lastYear;
    uint256 lastWeek;
    mapping(address => uint256) public balanceOf;
    mapping(uint256 => bool) epochMinted;
    mapping(address => bool) eligible;
    mapping(address => bool) served;
    mapping(address => uint256) quota;
    mapping(address => uint256) drawn;

    modifier onlyOwner() { require(msg.sender == owner); _; }
    function setTreasury(address next) external onlyOwner { treasury = next; }
    function list(address account, uint256 amount) external onlyOwner { (eligible[account], quota[account]) = (true, amount); }
    function transfer(address to, uint256 amount) external { balanceOf[msg.sender] -= amount; balanceOf[to] += amount; }
    function _mint(address to, uint256 amount) private { totalSupply += amount; balanceOf[to] += amount; }

    function inflate() external {
        require(block.timestamp >= lastYear + 365 days);
        lastYear = block.timestamp;
        _mint(treasury, 1e24);
    }
    function updatePeriod() external {
        if (block.timestamp >= lastWeek + 1 weeks) {
            lastWeek = block.timestamp;
            _mint(msg.sender, 1e18);
        }
    }
    function mintEpoch(uint256 epoch) external {
        require(!epochMinted[epoch] && epoch < (block.timestamp - start) / 1 weeks);
        epochMinted[epoch] = true;
        _mint(treasury, 1e22);
    }
    function airdrop(address account) external {
        require(eligible[account] && !served[account]);
        served[account] = true;
        _mint(account, 1e18);
    }
    function drawFor(address account, uint256 amount) external {
        require(drawn[account] + amount <= quota[account]);
        drawn[account] += amount;
        _mint(account, amount);
    }

    function mintAfterLaunch(address to, uint256 amount) external { // want access-control
        require(block.timestamp >= start + 1 days);
        _mint(to, amount);
    }
    function mintForOrder(uint256 order, uint256 amount) external { // want access-control
        require(!epochMinted[order]);
        epochMinted[order] = true;
        _mint(msg.sender, amount);
    }
}

// Anyone may release to an account what has been allotted to it.
contract Grants {
    address owner = msg.sender;
    IERC20 coin;
    uint256 booked;
    mapping(address => uint256) granted;
    mapping(address => uint256) released;
    mapping(address => uint256) cap;
    mapping(address => uint256) lent;
    mapping(address => uint256) deposits;

    modifier onlyOwner() { require(msg.sender == owner); _; }
    function grant(address account, uint256 amount) external onlyOwner { granted[account] = amount; }
    function setCap(address strategy, uint256 amount) external onlyOwner { cap[strategy] = amount; }
    function deposit(uint256 amount) external {
        coin.transferFrom(msg.sender, address(this), amount);
        deposits[msg.sender] += amount;
        booked += amount;
    }
    function withdraw(uint256 amount) external {
        deposits[msg.sender] -= amount;
        booked -= amount;
        coin.transfer(msg.sender, amount);
    }
    function releaseAll(address account) external {
        uint256 due = granted[account] - released[account];
        released[account] = granted[account];
        coin.transfer(account, due);
    }

    function release(address account, uint256 amount) external {
        require(released[account] + amount <= granted[account]);
        released[account] += amount;
        coin.transfer(account, amount);
    }
    function allocate(address strategy, uint256 amount) external {
        lent[strategy] += amount;
        require(lent[strategy] <= cap[strategy]);
        coin.transfer(strategy, amount);
    }
    function bookSentAhead(address account, uint256 amount) external {
        booked += amount;
        deposits[account] += amount;
        require(coin.balanceOf(address(this)) >= booked);
    }

    function releaseTo(address account, address to, uint256 amount) external { // want access-control
        require(released[account] + amount <= granted[account]);
        released[account] += amount;
        coin.transfer(to, amount);
    }
    function book(address account, uint256 amount) external { // want access-control
        booked += amount;
        deposits[account] += amount;
    }
}

// Whoever does a job that is due earns its reward.
contract Jobs {
    address owner = msg.sender;
    IERC20 coin;
    uint256 reward;
    uint256 lastRun;
    mapping(address => uint256) budgets;
    mapping(uint256 => uint256) tips;
    mapping(uint256 => uint256) dueAt;

    function setReward(uint256 next) external { require(msg.sender == owner); reward = next; }
    function fund(uint256 amount) external { coin.transferFrom(msg.sender, address(this), amount); budgets[msg.sender] += amount; }
    function schedule(uint256 job, uint256 time) external payable {
        require(dueAt[job] == 0);
        (tips[job], dueAt[job]) = (msg.value, time);
    }

    function upkeep() external {
        require(block.timestamp >= lastRun + 1 hours);
        lastRun = block.timestamp;
        coin.transfer(msg.sender, reward);
    }
    function execute(uint256 job) external {
        require(block.timestamp >= dueAt[job]);
        uint256 tip = tips[job];
        tips[job] = 0;
        payable(msg.sender).transfer(tip);
    }

    function collect() external { coin.transfer(msg.sender, reward); } // want access-control
}
