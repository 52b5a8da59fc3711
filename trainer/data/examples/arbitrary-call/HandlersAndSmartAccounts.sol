// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {EnumerableSet} from "@openzeppelin/contracts/utils/structs/EnumerableSet.sol";
import {OFTComposeMsgCodec} from "@layerzerolabs/oft-evm/contracts/libs/OFTComposeMsgCodec.sol";
import {LibAllowList} from "./missing/LibAllowList.sol";
import {LibClone} from "solady/utils/LibClone.sol";

struct Call { address target; uint256 value; bytes data; }

interface Wrapped { function deposit() external payable; }
interface Registry {
    function isApproved(address) external view returns (bool);
    function accountOf(address) external view returns (address);
    function check(address, bytes calldata) external;
}
interface Deeds { function ownerOf(uint256) external view returns (address); }
interface Spoke { function deposit(address, uint256) external; }

contract Composer is Ownable {
    using SafeERC20 for IERC20;

    address immutable endpoint;
    IERC20 immutable bridged;

    constructor(address a, IERC20 b) { (endpoint, bridged) = (a, b); }

    function lzCompose(address from, bytes32, bytes calldata message, address, bytes calldata) external payable {
        require(msg.sender == endpoint && from == address(bridged));
        (address refund, Call memory call) = abi.decode(OFTComposeMsgCodec.composeMsg(message), (address, Call));
        bridged.approve(call.target, OFTComposeMsgCodec.amountLD(message));
        (bool ok,) = call.target.call(call.data);
        bridged.approve(call.target, 0);
        if (!ok) bridged.safeTransfer(refund, bridged.balanceOf(address(this)));
    }

    function rescue(IERC20 token, uint256 amount) external onlyOwner { token.safeTransfer(msg.sender, amount); }
}

contract FeeTakingExecutor is Ownable {
    using SafeERC20 for IERC20;

    Wrapped immutable weth;
    address treasury;
    uint256 fee;
    mapping(bytes32 => bool) done;

    constructor(Wrapped wrapped) { weth = wrapped; }

    function configure(address to, uint256 rate) external onlyOwner { (treasury, fee) = (to, rate); }

    function execute(bytes32 id, Call[] calldata calls, IERC20 token, address to) external payable {
        require(!done[id]);
        done[id] = true;
        uint256 had = token.balanceOf(address(this));
        for (uint256 i; i < calls.length; i++) {
            (bool ok,) = calls[i].target.call{value: calls[i].value}(calls[i].data);
            require(ok);
        }
        uint256 got = token.balanceOf(address(this)) - had;
        token.safeTransfer(treasury, got * fee / 1e4);
        token.safeTransfer(to, got - got * fee / 1e4);
    }

    function wrap(address to) external payable {
        weth.deposit{value: msg.value}();
        IERC20(address(weth)).safeTransfer(to, msg.value);
    }
}

contract SwapFacet {
    using SafeERC20 for IERC20;

    function swap(IERC20 token, uint256 amount, Call calldata call) external {
        token.safeTransferFrom(msg.sender, address(this), amount);
        if (!(LibAllowList.contractIsAllowed(call.target) && LibAllowList.selectorIsAllowed(bytes4(call.data[:4])))) revert();
        (bool ok,) = call.target.call(call.data);
        require(ok);
    }
}

contract GuardedRouter is Ownable {
    using SafeERC20 for IERC20;
    using EnumerableSet for EnumerableSet.AddressSet;

    EnumerableSet.AddressSet keepers;
    Registry registry;
    IERC20 cash;

    function configure(Registry next, address keeper) external onlyOwner {
        registry = next;
        keepers.add(keeper);
    }

    function deposit(uint256 amount) external { cash.safeTransferFrom(msg.sender, address(this), amount); }

    function runAsKeeper(Call calldata call) external {
        require(keepers.contains(msg.sender));
        _run(call);
    }

    function runChecked(Call calldata call) external {
        registry.check(call.target, call.data);
        _run(call);
    }

    function runFromAccount(address user, Call calldata call) external {
        require(registry.isApproved(msg.sender) && user != address(0));
        _run(call);
    }

    function pullForAccount(address user, uint256 amount) external {
        require(registry.accountOf(user) == msg.sender);
        cash.safeTransferFrom(user, msg.sender, amount);
    }

    function _run(Call calldata call) private {
        (bool ok,) = call.target.call(call.data);
        require(ok);
    }
}

abstract contract SmartAccount {
    IERC20 cash;

    function entryPoint() public view virtual returns (address);

    function topUp(uint256 amount) external { cash.transferFrom(msg.sender, address(this), amount); }

    function execute(Call calldata call) external {
        require(msg.sender == entryPoint() || msg.sender == address(this));
        _run(call);
    }

    function executeAsOwner(Call calldata call) external {
        require(msg.sender == abi.decode(LibClone.argsOnClone(address(this)), (address)));
        _run(call);
    }

    function executeAsHolder(Call calldata call) external {
        bytes memory footer = new bytes(0x60);
        assembly { extcodecopy(address(), add(footer, 0x20), 0x4d, 0x60) }
        (, Deeds deeds, uint256 id) = abi.decode(footer, (uint256, Deeds, uint256));
        require(msg.sender == deeds.ownerOf(id));
        _run(call);
    }

    function _run(Call calldata call) private {
        (bool ok,) = call.target.call{value: call.value}(call.data);
        require(ok);
    }
}

contract Council {
    struct Proposal { Call call; uint256 votes; bool done; }

    IERC20 stake;
    uint256 quorum;
    Proposal[] proposals;
    mapping(address => uint256) staked;
    mapping(bytes32 => uint256) support;

    function join(uint256 amount) external {
        stake.transferFrom(msg.sender, address(this), amount);
        staked[msg.sender] += amount;
    }

    function propose(Call calldata call) external { proposals.push(Proposal(call, 0, false)); }

    function vote(uint256 id) external { proposals[id].votes += staked[msg.sender]; }

    function back(bytes32 id) external { support[id] += staked[msg.sender]; }

    function execute(uint256 id) external {
        Proposal storage proposal = proposals[id];
        require(proposal.votes >= quorum && !proposal.done);
        proposal.done = true;
        (bool ok,) = proposal.call.target.call(proposal.call.data);
        require(ok);
    }

    function executeBacked(Call calldata call) external {
        bytes32 id = keccak256(abi.encode(call));
        require(support[id] >= quorum);
        delete support[id];
        (bool ok,) = call.target.call(call.data);
        require(ok);
    }
}
