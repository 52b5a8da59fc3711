pragma solidity ^0.8.20;

import {Payments, Signatures} from "missing/Libraries.sol";

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function mint(address to, uint256 amount) external;
}
interface IRollup { function consumeMessage(uint256 from, uint256[] calldata payload) external; }
interface IFeed { function price() external view returns (uint256); }

// A precompile, a rollup or a library that is not installed does the checking.
contract Custody {
    address owner = msg.sender;
    bool immutable sandbox;
    IERC20 coin;
    IRollup rollup;
    IFeed feed;
    uint256 key;
    uint256 nonce;
    uint256 skew;
    bool open;
    mapping(address => uint256) held;
    mapping(address => address) payee;

    constructor(bool isSandbox) { sandbox = isSandbox; }
    function configure(uint256 next, bool isOpen) external { require(msg.sender == owner); (key, open) = (next, isOpen); }
    function put(uint256 amount) external { coin.transferFrom(msg.sender, address(this), amount); held[msg.sender] += amount; }
    function get(uint256 amount) external { held[msg.sender] -= amount; coin.transfer(msg.sender, amount * (feed.price() + skew)); }
    function signed(bytes32 digest, uint256 r, uint256 s) internal view returns (bool) {
        (bool ok, bytes memory answer) = address(0x100).staticcall(abi.encode(digest, r, s, key));
        return ok && answer.length == 32;
    }

    function rotate(address next, uint256 r, uint256 s) external { require(signed(keccak256(abi.encode(next, nonce++)), r, s)); owner = next; }
    function pay(address to, uint256 amount, uint256 r, uint256 s) external {
        require(signed(keccak256(abi.encode(to, amount, nonce++)), r, s));
        coin.transfer(to, amount);
    }
    function release(address to, uint256 amount) external {
        uint256[] memory payload = new uint256[](2);
        payload[0] = uint160(to);
        payload[1] = amount;
        rollup.consumeMessage(key, payload);
        coin.transfer(to, amount);
    }
    function putFor(address who, uint256 amount) external { Payments.collect(coin, amount); held[who] += amount; }
    function move(address from, address to, uint256 amount, bytes calldata signature) external {
        Signatures.demand(from, keccak256(abi.encode(to, amount, nonce++)), signature);
        held[from] -= amount;
        coin.transfer(to, amount);
    }
    function name(address to) external { payee[msg.sender] = to; }
    function push(address who) external {
        uint256 amount = held[who];
        held[who] = 0;
        coin.transfer(payee[who] == address(0) ? who : payee[who], amount);
    }

    function warp(uint256 by) external { require(sandbox); skew = by; } // want access-control note
    function pretend(IFeed next) external { require(sandbox); feed = next; } // want access-control note

    function replaceFeed(IFeed next) external { require(open); feed = next; } // want access-control
    function creditFor(address who, uint256 amount) external { held[who] += amount; } // want access-control
    function pushTo(address who, address to) external { // want access-control
        uint256 amount = held[who];
        held[who] = 0;
        coin.transfer(to == address(0) ? who : to, amount);
    }
}

// Whatever is built on this decides who may call.
abstract contract Issuer {
    address owner = msg.sender;
    IERC20 coin;
    IFeed feed;
    mapping(address => uint256) held;

    function setCoin(IERC20 next) external { require(msg.sender == owner); coin = next; }
    function get(uint256 amount) external { held[msg.sender] -= amount; coin.transfer(msg.sender, amount * feed.price()); }
    function issue(address to, uint256 amount) public virtual { coin.mint(to, amount); } // want access-control note
    function setFeed(IFeed next) public virtual { feed = next; } // want access-control note
    function credit(address to, uint256 amount) public { held[to] += amount; } // want access-control
}

// One step of a batch spends what an earlier one took in.
contract Bundler {
    address owner = msg.sender;
    mapping(address => bool) listed;

    function list(address pool) external { require(msg.sender == owner); listed[pool] = true; }
    function multicall(bytes[] calldata steps) external {
        for (uint256 i; i < steps.length; i++) {
            (bool ok, ) = address(this).delegatecall(steps[i]);
            require(ok);
        }
    }
    function pull(IERC20 token, uint256 amount) external { token.transferFrom(msg.sender, address(this), amount); }
    function push(IERC20 token, address to, uint256 amount) external { token.transfer(to, amount); }
}
