// SPDX-License-Identifier: MIT
pragma solidity 0.6.12;

import "@openzeppelin/contracts/math/SafeMath.sol";
import "@openzeppelin/contracts/token/ERC20/SafeERC20.sol";

interface IRouter {
    function addLiquidity(address a, address b, uint256 wantA, uint256 wantB, uint256 leastA, uint256 leastB, address to, uint256 by)
        external returns (uint256, uint256, uint256);
    function swapExactTokensForTokens(uint256 amount, uint256 least, address[] calldata path, address to, uint256 by)
        external returns (uint256[] memory);
}

interface IGauge {
    function rewardList() external view returns (address[] memory);
    function payRewards(address to) external;
}

contract ZapFarm {
    using SafeMath for uint256;
    using SafeERC20 for IERC20;

    IERC20[] public lpTokens;
    IRouter public router;
    mapping(uint256 => mapping(address => uint256)) public staked;

    constructor(IRouter dex, IERC20[] memory pools) public {
        router = dex;
        lpTokens = pools;
    }

    function stake(uint256 pid, uint256 amount) external {
        staked[pid][msg.sender] = staked[pid][msg.sender].add(amount);
        lpTokens[pid].safeTransferFrom(msg.sender, address(this), amount);
    }

    function stakePair(uint256 pid, address[2] memory sides, uint256[2] memory amounts) external { // want reentrancy
        IERC20 lp = lpTokens[pid];
        uint256 held = lp.balanceOf(address(this));
        router.addLiquidity(sides[0], sides[1], amounts[0], amounts[1], 1, 1, address(this), block.timestamp);
        staked[pid][msg.sender] = staked[pid][msg.sender].add(lp.balanceOf(address(this)).sub(held));
    }
}

contract MarginExchange {
    using SafeMath for uint256;
    using SafeERC20 for IERC20;

    IRouter public router;
    mapping(address => mapping(address => uint256)) public credit;

    constructor(IRouter dex) public {
        router = dex;
    }

    function fund(address asset, uint256 amount) external {
        IERC20(asset).safeTransferFrom(msg.sender, address(this), amount);
        credit[msg.sender][asset] = credit[msg.sender][asset].add(amount);
    }

    function trade(uint256 amount, uint256 least, address[] calldata path) external { // want reentrancy
        credit[msg.sender][path[0]] = credit[msg.sender][path[0]].sub(amount);
        address bought = path[path.length - 1];
        uint256 held = IERC20(bought).balanceOf(address(this));
        router.swapExactTokensForTokens(amount, least, path, address(this), block.timestamp);
        uint256 received = IERC20(bought).balanceOf(address(this)).sub(held);
        credit[msg.sender][bought] = credit[msg.sender][bought].add(received);
    }
}

contract GaugeBooster {
    using SafeMath for uint256;
    using SafeERC20 for IERC20;

    mapping(address => bool) public opened;
    mapping(address => mapping(address => uint256)) public stakeOf;
    mapping(address => mapping(address => uint256)) public harvested;

    function open(address gauge) external {
        opened[gauge] = true;
    }

    function stake(address gauge, uint256 amount) external {
        require(opened[gauge], "closed");
        stakeOf[gauge][msg.sender] = stakeOf[gauge][msg.sender].add(amount);
        IERC20(gauge).safeTransferFrom(msg.sender, address(this), amount);
    }

    function harvest(address gauge) external { // want reentrancy
        require(opened[gauge], "closed");
        address[] memory rewards = IGauge(gauge).rewardList();
        uint256[] memory held = new uint256[](rewards.length);
        for (uint256 i = 0; i < rewards.length; i++) {
            held[i] = IERC20(rewards[i]).balanceOf(address(this));
        }
        IGauge(gauge).payRewards(address(this));
        for (uint256 j = 0; j < rewards.length; j++) {
            uint256 gained = IERC20(rewards[j]).balanceOf(address(this)).sub(held[j]);
            harvested[gauge][rewards[j]] = harvested[gauge][rewards[j]].add(gained);
        }
    }
}

contract PassThroughZap {
    using SafeMath for uint256;
    using SafeERC20 for IERC20;

    IRouter public router;

    constructor(IRouter dex) public {
        router = dex;
    }

    function trade(uint256 amount, uint256 least, address[] calldata path) external {
        IERC20 bought = IERC20(path[path.length - 1]);
        uint256 held = bought.balanceOf(address(this));
        IERC20(path[0]).safeTransferFrom(msg.sender, address(this), amount);
        router.swapExactTokensForTokens(amount, least, path, address(this), block.timestamp);
        bought.safeTransfer(msg.sender, bought.balanceOf(address(this)).sub(held));
    }
}
