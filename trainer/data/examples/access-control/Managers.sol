pragma solidity ^0.8.20;

import {Trusted} from "missing/Trusted.sol";

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address who) external view returns (uint256);
}
interface IPool {
    function setFee(uint256 fee) external;
    function setOracle(address oracle) external;
    function setLimit(uint256 limit) external;
    function transferOwnership(address next) external;
    function harvest() external;
}

// It owns the pool, and is the only way to change it.
contract PoolManager {
    address owner = msg.sender;
    IPool pool;
    address keeper;

    modifier onlyOwner() { require(msg.sender == owner); _; }

    function setPool(IPool next) external onlyOwner { pool = next; }
    function setKeeper(address next) external onlyOwner { keeper = next; }
    function setLimit(uint256 limit) external onlyOwner { pool.setLimit(limit); }
    function setFee(uint256 fee) external { pool.setFee(fee); } // want access-control
    function setOracle(address oracle) external { require(oracle != address(0)); pool.setOracle(oracle); } // want access-control
    function handOver(address next) external { pool.transferOwnership(next); } // want access-control
}

// Its guards come from a base whose source is missing.
contract Strongbox is Trusted {
    IERC20 coin;
    IPool pool;
    address feeTo;
    uint256 fee;
    mapping(address => uint256) public balanceOf;

    function deposit(uint256 amount) external {
        coin.transferFrom(msg.sender, address(this), amount);
        coin.transfer(feeTo, amount * fee / 1e4);
        balanceOf[msg.sender] += amount;
    }

    function setFeeTo(address next) external needsTrust { feeTo = next; }
    function setFee(uint256 next) external byCouncil(2) { fee = next; }
    function credit(address who, uint256 amount) external needsTrust { balanceOf[who] += amount; }
    function debit(address who, uint256 amount) external needsTrust { balanceOf[who] -= amount; }
    function sweep(address to) external needsTrust { coin.transfer(to, coin.balanceOf(address(this))); }
    function setPoolFee(uint256 next) external needsTrust { pool.setFee(next); }
    function configure(address admin, address to) external { initTrust(admin); feeTo = to; }

    function harvest() external {
        pool.harvest();
        coin.transfer(msg.sender, coin.balanceOf(address(this)) * 25 / 1e4);
    }

    function lend(uint256 amount) external {
        uint256 held = coin.balanceOf(address(this));
        coin.transfer(msg.sender, amount);
        IPool(msg.sender).harvest();
        require(coin.balanceOf(address(this)) >= held + amount * fee / 1e4);
    }

    // The tokens come from the account that is credited.
    function receiveApproval(address from, uint256 amount, address token, bytes calldata) external {
        require(token == address(coin));
        coin.transferFrom(from, address(this), amount);
        balanceOf[from] += amount;
    }
}

// Anyone may drop what is cached, since it is worked out again when it is needed.
contract RateCache {
    address owner = msg.sender;
    IERC20 coin;
    uint256 version;
    mapping(address => uint256) cached;
    mapping(uint256 => bytes32) names;

    function setCoin(IERC20 next) external { require(msg.sender == owner); coin = next; }
    function forget(address pool) external { delete cached[pool]; }
    function forgetAll(address[] calldata pools) external { for (uint256 i; i < pools.length; i++) cached[pools[i]] = 0; }
    function forgetName(uint256 id) external { delete names[id]; }
    function noteVersion() external { version = 3; }

    function nameOf(uint256 id) external returns (bytes32) {
        if (names[id] == 0) names[id] = bytes32(coin.balanceOf(address(uint160(id))));
        return names[id];
    }

    function rateOf(address pool) external returns (uint256) {
        if (cached[pool] == 0) cached[pool] = coin.balanceOf(pool);
        return cached[pool];
    }
}

// Steps of a swap, which a wallet runs by delegatecall. Its admin can only retire it.
contract SwapStep {
    address immutable deployer = msg.sender;

    function retire() external { require(msg.sender == deployer); selfdestruct(payable(deployer)); }
    function payAll(IERC20 token, address to) external { token.transfer(to, token.balanceOf(address(this))); }
    function payFees(IERC20[] calldata tokens, address[] calldata to, uint256[] calldata amounts) external {
        for (uint256 i; i < tokens.length; i++) {
            tokens[i].transfer(to[i], amounts[i] == 0 ? tokens[i].balanceOf(address(this)) : amounts[i]);
        }
    }
}
