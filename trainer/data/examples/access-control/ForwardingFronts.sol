pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract DeskLayout {
    address governor;
    address module;
    IERC20 coin;
    address collector;
    uint256 fee;
    mapping(address => uint256) held;
}

// Each front passes its calldata on as it is, so its own guards are those of the module.
contract DeskModule is DeskLayout {
    function add(uint256 amount) external { coin.transferFrom(msg.sender, address(this), amount); held[msg.sender] += amount; }
    function take(uint256 amount) external {
        held[msg.sender] -= amount;
        coin.transfer(collector, fee);
        coin.transfer(msg.sender, amount - fee);
    }
    function close() external { require(msg.sender == governor); delete coin; }

    function setFee(uint256 next) external { fee = next; }
    function sweep(address to, uint256 amount) external { coin.transfer(to, amount); }
    function setCollector(address next) external { collector = next; } // want access-control
}

contract Desk is DeskLayout {
    constructor(address code) { (governor, module) = (msg.sender, code); }
    modifier onlyGovernor() { require(msg.sender == governor); _; }
    modifier inModule() {
        _;
        address code = module;
        assembly {
            calldatacopy(0, 0, calldatasize())
            if iszero(delegatecall(gas(), code, 0, calldatasize(), 0, 0)) { revert(0, 0) }
        }
    }

    function setFee(uint256) external onlyGovernor inModule {}
    function sweep(address, uint256) external onlyGovernor inModule {}
    function setCollector(address) external inModule {}
}

contract TillLayout {
    address keeper;
    address settings;
    address payable treasury;
    uint256 rate;
}

contract TillSettings is TillLayout {
    function setTreasury(address payable next) external { treasury = next; }
    function setRate(uint256 next) external { rate = next; }
    function collect() external payable { treasury.transfer(msg.value * rate / 100); }
}

contract Till is TillLayout {
    constructor(address code) { (keeper, settings) = (msg.sender, code); }
    fallback() external payable {
        require(msg.sender == keeper);
        (bool ok, ) = settings.delegatecall(msg.data);
        require(ok);
    }
}

contract BoothLayout {
    address settings;
    address payable treasury;
}

contract BoothSettings is BoothLayout {
    function setTreasury(address payable next) external { treasury = next; } // want access-control
    function collect() external payable { treasury.transfer(msg.value); }
}

contract Booth is BoothLayout {
    constructor(address code) { settings = code; }
    fallback() external payable {
        (bool ok, ) = settings.delegatecall(msg.data);
        require(ok);
    }
}
