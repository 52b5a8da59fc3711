pragma solidity ^0.8.20;

interface IRegistry {
    function ownerOf(uint256 id) external view returns (address);

    function isManager(address account) external view returns (bool);

    function report(address account, uint256 id) external;
}

// Examples for the rule in rule.toml. labels.jsonl says which are flawed.
abstract contract Ledger {
    address constant GUARDIAN = address(0xA11CE);
    address immutable deployer = msg.sender;
    address owner = msg.sender;
    IRegistry registry;
    bool paused;
    uint256 fee;
    uint256 cap;
    mapping(address => bool) minters;
    mapping(address => bool) banned;
    mapping(address => bool) feeExempt;
    mapping(address => uint256) balances;
    mapping(address => uint256) lastBlock;
    mapping(uint256 => address) holders;

    event Noted(address account, uint256 amount);

    function currentOwner() internal view returns (address) {
        return owner;
    }

    function isOwner(address account) internal view returns (bool) {
        return account == owner;
    }
}

contract TrustsOrigin is Ledger {
    function withdraw() external {
        require(tx.origin == owner);
        payable(msg.sender).transfer(address(this).balance);
    }

    function setFee(uint256 next) external {
        require(owner == tx.origin);
        fee = next;
    }

    function handOver(address next) external {
        if (tx.origin != owner) revert();
        owner = next;
    }

    function pause() external {
        require(tx.origin == GUARDIAN);
        paused = true;
    }

    function mint(address to, uint256 amount) external {
        require(minters[tx.origin]);
        balances[to] += amount;
    }

    function addMinter(address account) external {
        if (!minters[tx.origin]) revert();
        minters[account] = true;
    }

    function unpause() external {
        require(msg.sender == owner || tx.origin == owner);
        paused = false;
    }

    function sweep(address payable to) external {
        require(tx.origin == deployer);
        to.transfer(address(this).balance);
    }

    function move(uint256 id, address to) external {
        require(holders[id] == tx.origin);
        holders[id] = to;
    }

    function close() external {
        if (tx.origin == owner) selfdestruct(payable(owner));
    }

    function setCap(uint256 next) external {
        require(next > 0 && tx.origin == owner);
        cap = next;
    }

    function ban(address account) external {
        require(tx.origin == currentOwner());
        banned[account] = true;
    }

    function burn(address from) external {
        require(isOwner(tx.origin));
        balances[from] = 0;
    }

    function rescue(address payable to) external {
        require(tx.origin == 0x1111111111111111111111111111111111111111);
        to.transfer(1 ether);
    }

    function reset() external {
        require(minters[msg.sender] || minters[tx.origin]);
        fee = 0;
    }

    function register() external {
        require(tx.origin == owner);
        minters[msg.sender] = true;
    }

    function raiseCap() external {
        address account = tx.origin;
        require(account == owner);
        cap += 1;
    }

    function release(uint256 id) external {
        require(tx.origin == registry.ownerOf(id));
        delete holders[id];
    }

    function lowerFee() external {
        require(tx.origin == owner || (fee > 0 && msg.sender == deployer));
        fee -= 1;
    }

    function unban(address account) external {
        require(registry.isManager(tx.origin));
        banned[account] = false;
    }
}

contract OnlyReadsOrigin is Ledger {
    function enter() external {
        require(tx.origin == msg.sender);
        balances[msg.sender] += 1;
    }

    function play(address player) external {
        require(player == tx.origin);
        payable(msg.sender).transfer(1);
    }

    function claim() external {
        if (msg.sender != tx.origin) revert();
        balances[msg.sender] = 0;
    }

    function deposit() external {
        require(msg.sender == tx.origin || minters[msg.sender]);
        balances[msg.sender] += fee;
    }

    function vote() external {
        address account = msg.sender;
        require(account == tx.origin && account.code.length == 0);
        cap += 1;
    }

    function note(uint256 amount) external {
        require(msg.sender == owner);
        emit Noted(tx.origin, amount);
    }

    function initialise() external {
        require(owner == address(0));
        owner = tx.origin;
    }

    function trade(address to) external {
        require(lastBlock[tx.origin] < block.number);
        lastBlock[tx.origin] = block.number;
        balances[to] += 1;
    }

    function swap(address to) external {
        require(block.timestamp >= lastBlock[tx.origin] + cap);
        balances[to] += 1;
    }

    function buy() external {
        require(!banned[tx.origin]);
        balances[msg.sender] += 1;
    }

    function refundGas() external {
        require(msg.sender == owner);
        payable(tx.origin).transfer(fee);
    }

    function credit() external {
        require(minters[msg.sender]);
        balances[tx.origin] += fee;
    }

    function record(uint256 id) external {
        require(holders[id] == address(0));
        holders[id] = tx.origin;
    }

    function isContract() external view returns (bool) {
        return msg.sender != tx.origin;
    }

    function callback() external {
        require(tx.origin != msg.sender);
        fee += 1;
    }

    function roll() external {
        cap = uint256(keccak256(abi.encode(tx.origin, block.number))) % 6;
    }

    function tax() external {
        if (!feeExempt[tx.origin]) fee += 1;
    }

    function report(uint256 id) external {
        require(msg.sender == owner);
        registry.report(tx.origin, id);
    }

    function harvest() external {
        require(msg.sender == owner || msg.sender == tx.origin);
        fee = 0;
    }

    function sell() external {
        if (banned[tx.origin]) revert();
        balances[msg.sender] -= 1;
    }
}
